"""Rates a list on a Dask cluster. The interface is `whiprate-cluster`; the modules are internal."""
