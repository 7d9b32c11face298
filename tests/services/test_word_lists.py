from bot.services import Member, word_lists
from tests.support.backend import open_backend

TYPED = [
    *("crab,old whelk,", "\ufeffCrab\r\nOld  Whelk\r\n", "crab\rold whelk", "crab\told\xa0whelk"),
    *("“crab”; ‘old whelk’", "«crab», „old whelk“", '["crab", "old whelk"]', "||crab, old whelk||"),
    *("- crab - old whelk", "* crab\n* old whelk", "• crab • old whelk", "1. crab 2) old whelk"),
    *("crab | old whelk", "crab / old whelk", "crab, and old whelk.", "crab\uff1bold whelk"),
    *("crab|old whelk", "||crab||, ||old whelk||"),
]


class Moderator(Member):
    is_moderator = True


async def test_a_list_gives_the_same_words_however_it_was_typed_or_pasted(tmp_path):
    async with open_backend(tmp_path) as backend:
        moderator = Moderator(backend.services, "g", "mod", "Mod")
        for typed in TYPED:
            assert await word_lists.block(moderator, typed) == ["crab", "old whelk"], typed
            await word_lists.unblock(moderator, typed)
        odd = ["*crab*", "a$$", "bit.ly/*", "half-wit", "1488", "salt and vinegar"]
        # Split, these would block "don't", "he" and "I'd".
        odd += ["tw|t", "he||", "d|m"]
        assert await word_lists.block(moderator, ", ".join(odd)) == odd
