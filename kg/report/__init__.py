"""A report to hand over: one page that prints, its tables as a workbook, and its figures as SVG."""
