"""The local web app: a JSON API, and a page on top of it."""
