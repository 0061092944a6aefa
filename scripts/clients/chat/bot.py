"""A bot that plays in Telegram's groups: python3 bot.py SERVER_URL [en|ja]

CHAT_URL is the address of Telegram's Bot API, with the bot's token at its end.
"""

import asyncio
import logging
import os
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

import httpx
from telegram import Message, Update, User
from telegram.error import BadRequest, NetworkError
from telegram.ext import AIORateLimiter, ApplicationBuilder, CommandHandler, ContextTypes, filters

SERVER, LANG, CHAT = sys.argv[1], (sys.argv[2:] or ["en"])[0], os.environ["CHAT_URL"]
TURN_SECONDS = int(os.getenv("TURN_SECONDS", "60"))
# A game ends once everyone has let so many turns in a row run out, or it would go on in an empty chat.
MISSED_ROUNDS = 2
DECKS = 5
PAUSE_SECONDS = 2

server = httpx.AsyncClient(base_url=SERVER, timeout=40)


@dataclass
class Table:
    names: dict[int, str] = field(default_factory=dict)  # by Telegram's id for each person, in seat order
    path: str = ""  # the game's, once it is dealt
    token: str = ""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


# By chat, and in a forum by topic.
tables: defaultdict[tuple[int, int | None], Table] = defaultdict(Table)
games_in_play: set[asyncio.Task[None]] = set()


class RefusalError(Exception):
    """Words for the chat."""


async def write(path: str, body: object, token: str) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        reply = await server.post(path, json=body, headers=headers)
        answer = reply.json()
    except (httpx.HTTPError, ValueError) as error:
        raise RefusalError("The game's server did not answer. If nothing comes of it, try again.") from error
    if reply.is_error:
        raise RefusalError(answer["detail"])
    return answer


async def read(path: str) -> httpx.Response:
    """Waits out an outage."""
    while True:
        try:
            reply = await server.get(path)
            if reply.is_success:
                return reply
            if reply.is_client_error and reply.status_code != httpx.codes.TOO_MANY_REQUESTS:
                raise RefusalError(reply.json()["detail"])
        except (httpx.HTTPError, ValueError) as error:
            logging.warning("the game's server did not answer: %r", error)
        await asyncio.sleep(PAUSE_SECONDS)


async def post(place: Message, text: str, picture: bytes | None = None) -> None:
    """Posts in the chat and topic of `place`. With no parse_mode, a name is shown as text and never read as markup."""
    while True:
        try:
            if picture:
                await place.reply_photo(picture, caption=text, do_quote=False)
            else:
                await place.reply_text(text, do_quote=False)
            return
        except BadRequest:
            if not picture:
                raise
            # The group may allow no pictures.
            picture = None
        except NetworkError as error:
            logging.warning("the chat did not answer: %r", error)
            await asyncio.sleep(PAUSE_SECONDS)


async def draws_of(table: Table) -> AsyncIterator[tuple[Any, Any]]:
    """Each draw once, whoever made it, with the game as it last stood."""
    seen = 0
    while True:
        page = (await read(f"{table.path}/events?after={seen}&steps=true&lang={LANG}&wait=25")).json()
        for event in page["events"]:
            seen = event["seq"]
            if event["type"] == "drew":
                yield event, page["game"]
        if page["status"] != "playing":
            return


def what_comes_next(game: Any, turn: int | None) -> str:
    names = [seat["name"] for seat in game["seats"]]
    if turn is not None:
        return f"{names[turn]}: /draw"
    result = game["result"]
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, result["scores"], strict=True))
    return f"Won by {' and '.join(names[seat] for seat in result['winners'])}. {scores}"


async def follow(table: Table, place: Message) -> None:
    """Posts once for each draw, since Telegram allows a group only 20 posts a minute."""
    missed = 0
    try:
        async for draw, game in draws_of(table):
            card = (await read(f"/v1/cards/{draw['card']}")).json()
            lines = [draw["step"]["text"], card["upper"], card["lower"], what_comes_next(game, draw["next"])]
            await post(place, "\n".join(filter(None, lines)), (await read(card["images"]["portrait"])).content)
            missed = missed + 1 if draw["by"] == "timeout" else 0
            if missed == MISSED_ROUNDS * len(table.names) and draw["next"] is not None:
                await write(f"{table.path}/abandon", {}, table.token)
                raise RefusalError("Nobody is playing, so the game has ended. Say /join to play again.")
    except RefusalError as refusal:
        await post(place, str(refusal))
    finally:
        table.names, table.path = {}, ""


async def join(table: Table, message: Message, person: User) -> None:
    if table.path:
        raise RefusalError("A game is being played. Say /join when it has ended.")
    table.names[person.id] = person.first_name
    await post(message, f"Players: {', '.join(table.names.values())}. Say /deal when everyone is in.")


async def deal(table: Table, message: Message, _: User) -> None:
    if table.path:
        return
    settings = {"players": list(table.names.values()), "turn_seconds": TURN_SECONDS}
    made = await write("/v1/games", settings, os.getenv("CREATE_TOKEN", ""))
    table.path, table.token = f"/v1/games/{made['game']['id']}", made["token"]
    first = what_comes_next(made["game"], made["game"]["table"]["turn"])
    await post(message, f"A turn lasts {TURN_SECONDS} s.\n{first}")
    following = asyncio.create_task(follow(table, message))
    games_in_play.add(following)
    following.add_done_callback(games_in_play.discard)


async def draw(table: Table, message: Message, person: User) -> None:
    if not table.path or person.id not in table.names:
        return
    # The server checks that it is this seat's turn.
    choice = {"seat": list(table.names).index(person.id)}
    for deck in (message.text or "").split()[1:2]:
        if not deck.isdecimal() or not 1 <= int(deck) <= DECKS:
            raise RefusalError(f"The decks are 1 to {DECKS}.")
        choice["deck"] = int(deck) - 1
    await write(f"{table.path}/draws?lang={LANG}", choice, table.token)


def handler(command: Any) -> CommandHandler[ContextTypes.DEFAULT_TYPE, None]:
    async def obey(update: Update, _: ContextTypes.DEFAULT_TYPE) -> None:
        message, person = update.message, update.effective_user
        if message and person:
            table = tables[message.chat_id, message.message_thread_id if message.is_topic_message else None]
            async with table.lock:
                try:
                    await command(table, message, person)
                except RefusalError as refusal:
                    await post(message, str(refusal))

    return CommandHandler(command.__name__, obey, filters.UpdateType.MESSAGE)


builder = ApplicationBuilder().token(CHAT.rpartition("/bot")[2]).base_url(lambda _: CHAT)
# One group that has to wait must not hold up the others.
application = builder.rate_limiter(AIORateLimiter(max_retries=20)).concurrent_updates(True).build()
application.add_handlers([handler(join), handler(deal), handler(draw)])
application.run_polling(bootstrap_retries=-1)
