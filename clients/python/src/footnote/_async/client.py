from .asking import AsyncAsking
from .curating import AsyncCurating


class AsyncClient(AsyncAsking, AsyncCurating):
    """A client of one Footnote service. Make one and share it: it keeps its connections open."""
