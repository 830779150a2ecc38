from subsumo.cli import main

# The web app's worker processes import this module again.
if __name__ == "__main__":
    main()
