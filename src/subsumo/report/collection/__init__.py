"""Views of a collection of judgments: its tables, their workbook, and a page of charts."""
