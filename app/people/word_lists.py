"""The words that hide a name. Most are glin-profanity's, whose own matching takes Peter for obscene."""

from glin_profanity.data.dictionary import dictionary

# The library lists these, but without their accents they are also names, or everyday words in some language.
INNOCENT = (
    "balle belino biga bite bitte bosser cammello cappella carciofo carita con concha domination drague "
    "duro fava folle gerber guanto hardcore infierno kike kimme lolita lumaca manico marica martillo mona "
    "monta mose mufti mussa pede pesce peter pipa pistola quaglia regina rosette santorum scat shota snatch "
    "spagnola tirare topa trio twinkie uccello vacca venire veuve xxx "
    "bander battere casci cozza cumming finocchio gerbe goldone guro ische palle pedale pirla pisello pompa "
    "quim schiesser sega tanche troia zinne"
).split()
# These are names as they stand, and insults only in a compound.
INNOCENT_ALONE = "butt fick".split()
# These only read as the plural of a listed word, or are German for an ace at something.
NAMES = (
    *"assen chatten dicken spices".split(),
    *(f"{skill} ass" for skill in "mathe physik pylos schach sport tennis fussball super".split()),
)
MISSING = (
    "hitler kys",
    "arse bellend bollock bugger crap cretin dork douche dumb dumbo fag fatso fatty idiot imbecile jerk "
    "loser moron nitwit perv pervert piss prick scum scumbag shitface skank spastic spaz stupid ugly wanker "
    "whore",
    "abruti batard bouffon conard cretine debile ducon idiote stupide",
    "blodmann depp drecksau dumm dummkopf fettsack fotzen missgeburt opfer penner scheiss spast spasti "
    "trottel volldepp vollidiot",
    "cretina cretino deficiente imbecille scema scemo sfigata sfigato stupida stupido",
    "capullo estupida estupido joder pendeja pendejo polla puto subnormal tonta tonto zorra",
)
MISSING_PHRASES = "fick dich", "hate you", "kill yourself", "shut up"
PLURALS = ("s", ""), ("es", ""), ("z", ""), ("ies", "y"), ("en", ""), ("en", "e")
"""Each is an ending, and what the singular has in its place."""
BEFORE = "big dumb fat lazy smart stupid ugly dreck drecks scheiss voll".split()
AFTER = (
    "ass bag boy brain breath eater face girl hat head hole kisser licker lord sucker wad wipe "
    "fresse gesicht kerl kind kopf loch"
).split()
# These are part of no ordinary word, so they count even where a name has no spaces.
ANYWHERE = (
    "fuck bitch nigger faggot asshole bigdick suckmy killyourself arschloch hurensohn vaffanculo hijoputa"
)


def from_the_library() -> list[str]:
    """Entries with signs in them are left out. They are disguises, which are undone anyway."""
    lists = map(dictionary.get_words, ("english", "italian", "french", "german", "spanish"))
    return [word for each in lists for word in each if len(word) > 2 and not set(word) & set("@$!&*")]
