"""The `lanparty` command."""
