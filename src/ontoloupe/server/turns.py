"""Letting requests run one after another, for as long as they are quick.

Threads that compute share one interpreter lock. Many at once spend their time handing it over, and
some wait for it far longer than others.
"""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send

_AT_ONCE = 2
# A request that takes longer goes on, but no longer holds up the next.
_TURN_SECONDS = 0.025


class Turns:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        await self._places.acquire()
        holds = True

        def give_way() -> None:
            nonlocal holds
            if holds:
                holds = False
                self._places.release()

        timer = asyncio.get_running_loop().call_later(_TURN_SECONDS, give_way)
        try:
            return await self._app(scope, receive, send)
        finally:
            timer.cancel()
            give_way()
