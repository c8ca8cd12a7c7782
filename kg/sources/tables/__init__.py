"""CSV, its kin, and Excel workbooks."""
