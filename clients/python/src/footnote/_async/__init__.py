"""The client, in one of its two forms. Only `_async` is written by hand."""
