from subsumo.cli import main

main()
