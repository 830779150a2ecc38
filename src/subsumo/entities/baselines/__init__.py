"""The taggers of Teruel and Cardellino."""
