"""Users' files: CSV, TSV, xlsx, JSON Lines, Parquet and plain lines, read and written in order."""
