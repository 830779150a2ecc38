"""Readers of files that hold one text: Word, RTF, PDF, web pages and scans."""
