"""Two campaigns that differ only in what is hidden must look the same to the players.

Every secret word holds "zork" in one twin and "quux" in the other, and hidden numbers differ.
Pilgrim is a real name in the first twin, and in the second only what someone is known as.
"""

import difflib
import os
import re
from contextlib import ExitStack
from random import Random

import pytest

from tests.lines import random_line
from tests.serving import TABLE, served
from tests.shown import shown_to_players
from tests.support import GM
from tracker.engine.events.pools import Posting
from tracker.engine.events.things import Armed
from tracker.engine.state.things import KNOWN_AS, Actor, Thing
from tracker.errors import Refused
from tracker.installed import CATALOG
from tracker.language.registry import registry_of
from tracker.players import verbs
from tracker.store import log_index

SEEDS = range(int(os.environ.get("TWIN_SEEDS", "2")))
LINES = 120

# `{a|b}` differs between the twins. A line that a game lacks is passed over.
SETTING = """
    session One
    character Vex player=yes hp=90 level=9 bab=5 concentration=12 nanounits=200/200 ammo=9/9
    character Mira player=yes hp=90 quantum=4 intelligence=4 engineering=4 dexterity=3 willpower=6
    character Ora player=yes hp=90 ment=3 field=burner level=3
    character Chief hp=90 level=9 concentration={13|14} grit={2|3} zorkcraft={4|5}
    character Raider hp=6 count=3 initiative={1|2}
    character Zork hp={70|80} level=9 concentration={13|14} ment={2|3} hidden=yes
    character Zorkling hp={8|9} count=2 hidden=yes
    character Zorkspy hp=90 level=9 known-as=Stranger
    character {Pilgrim|Zorkmonk} hp=90 level=9 {hidden=no|known-as=Pilgrim}
    character Zorkpup hp={8|9} owner=Zork
    group Crew Vex Mira Ora
    pool Chief,Zork gold {50|60}
    pool Vex,Mira gold 40
    pool Vex zorktaint {3|4} max=99 regen=1/10m secret
    bond Chief,Zork,Zorkspy nanounits={150|160}/200
    bond Chief nanounits={150|160}/200
    bond Zork nanounits={150|160}/200
    bond Zorkspy nanounits={150|160}/200
    weapon Vex,Mira,Ora Rifle damage=1d6
    weapon Chief,Zork,Zorkspy,{Pilgrim|Zorkmonk},Raider-* Zorkfang damage=1d6 attack=+{1|2}
    set Vex zorkpox={1|2} nerve=5 secret
    set Ora level={4|5} secret
    weapon Vex Zorkblade damage=1d{4|6} secret
    condition Zorkcurse rolls=-{1|2} secret
    character "Lord Zorkvarn" hidden=yes
    character Zorkgone hidden=yes
    remove Zorkgone
    effect Vex,Chief Zorkhex 1h rolls=-{1|2} secret
    effect Mira Zorkrot 5r turn-start="hurt $who 1 by the zorkrot" secret
    timer Zorkfall {7|8}y hidden=yes
    timer Fuse 10m repeat
    hive Nest owner=Vex
    hive Zorknest secret
    deploy guardian Wardens hive=Nest
    deploy disassembler Zorkmites hive=Zorknest
    deploy engineer Masons owner=Chief
    gadget Lance maker=Mira quantum=2
    fit Lance attribute dexterity 2
    fit Lance battery 4
    finish Lance
    gadget Zorkring maker=Mira quantum=1 secret
    device Ray maker=Mira quantum=2
    macro zorkplot $who: hurt $who {1|2}
    macro pray $who $at players: check $who level dc=5; if success: hurt $at 1; else: heal Zork 1
    design Zorkbolt scope=combat power=moderate type=destruction with=fire secret
    bond Vex nanounits=200/200
    prepare Vex zorkbolt already
    faction Guild standing={1|2}: Traders
    faction Zorkcult standing={3|4} hidden=yes: They serve Zork
    set Chief faction=Guild patron=Zorkcult
    set Zork faction=Guild
    quest Filters giver=Zork reward={5|6}: Find them
    quest Zorkplot hidden=yes: Kill Vex
    clue Zorknote about=Filters: It reads zorkword
    clock Alarm 9 every=1h do="note zorkalarm secret"
    clock Zorkdoom {800|900} every=1y hidden=yes: The zorking
    describe Chief: He is a zorkbeast secret
    describe Zorkspy: Zork's own spy
    describe Zork: A zorkbeast
    place Zorklair secret
    scene Zork betrays them secret
"""
# Open lines that change or use what was made in secret, or whose text names it.
IN_THE_OPEN = [
    "set Vex zorkpox={3|4}",
    "gain Vex zorkpox {1|2}",
    "check Vex zorkpox",
    "set Ora level={6|7}",
    "weapon Vex Zorkblade crit={18|19}",
    "attack Chief by=Vex with=Zorkblade",
    "attack Chief by=Vex",
    "condition Zorkcurse rolls=-{3|4}",
    "effect Mira Zorkcurse 1m",
    "set Mira patron=Zorkgone",
]
UNKNOWN_NAMES = ["Zork", "Zorklings", "Zorkspy", "Zorkvarn", "Zorkhex", "Zorkfall"]
PLAYERS_LINES = 30
GUESSES = [
    "attack Zork",
    "attack Zorkspy",
    "attack Zorkling-*",
    "attack Stranger",
    "attack Chief dice=15,99",
    "attack Pilgrim",
    "pray Vex Pilgrim",
    "attack 2",
    "cast Vex plasma-blast target=Chief",
    "odds attack Chief",
    "odds check Vex level dc=12",
    "odds check Vex level vs=Chief:grit",
    "check Vex zorktaint",
    "roll @Chief.grit",
    "roll @Zork.hp",
    "roll @zorktaint",
    "spend Vex zorktaint 1",
    "spend Vex gold 1 for=Zork",
    "give Chief gold 1 from=Vex",
    "give Vex gold 55 from=Chief",
    "resist Vex Zorkhex",
    "zorkplot Vex",
    "pray Vex Zork",
    "pray Vex Stranger",
    "cast Vex zorkbolt",
    "use Vex Zorkring strength",
]
FIGHT = "fight Zork=20 Vex=15 Raider-*=12 Zorkling-*=11 Chief={9|8} Zorkspy=7 Pilgrim=6 Mira=5"


class Unlike(Exception):
    """The twins' lines would differ in something that is public."""


def spelled(line, twin):
    line = re.sub(r"\{([\w=,-]+)\|([\w=,-]+)\}", lambda found: found[twin + 1], line)
    return line.replace("zork", "quux").replace("Zork", "Quux") if twin else line


def is_secret_word(text):
    return bool(re.search("zork|quux", text, re.I))


def public_course(gm):
    """What a line made happen, worked out without the policy: its outcomes and its open amounts."""
    table, at = gm.table, gm.journal.last.head
    step, events = next(log_index.recorded_steps(gm.journal, [at]))
    unseen = {t.id for t in table.things(Thing) if table.is_concealed(t)}
    for thing in table.things(Thing):
        is_open = (thing.confidants or thing.id not in unseen) and not thing.known_as
        if is_open and any(map(is_secret_word, log_index.names_of(gm.journal, thing.id))):
            raise Unlike("the GM has revealed a thing")
    for id, event in events:
        is_foes = isinstance(event, Armed) and re.match("(?i)(zork|quux)fang", event.weapon.name)
        if is_foes and not step.secret and table.is_players(table.state(id)):
            raise Unlike("the GM has handed the players a foe's weapon")
    players = {t.name for t in table.things(Thing) if t.traits.get("player") is True}
    if not players or players - {"Vex", "Mira", "Ora"}:
        raise Unlike("the GM can now show a foe's figures")
    # The GM may give away a secret that is no thing's name, and any secret by saying `public`.
    typed = {word.lower() for word in re.findall(r"(?i)(?:zork|quux)[\w*-]*", step.line)}
    is_checked = "public" not in step.line and any(
        step.line == spelled(line, twin) or spelled("of the Zork", twin) in step.line
        for line in IN_THE_OPEN
        for twin in (0, 1)
    )
    if not (step.secret or is_checked) and typed - {*step.names, "zorkfang", "quuxfang"}:
        raise Unlike("the GM has said a secret aloud")
    amounts = [
        event.amount
        for id, event in events
        if isinstance(event, Posting)
        and (holder := table.get(id, Thing))
        and not is_secret_word(event.pool)
        and (table.is_players(holder) or (event.pool == "hp" and id not in unseen))
    ]
    own = [
        [(pool.value, pool.max) for pool in thing.pools.values() if not pool.secret]
        for thing in table.things(Actor)
        if table.is_players(thing) and thing.id not in unseen
    ]
    outcomes = [step.outcome, *(check.outcome for check in step.checks)]
    order = [slot.members for slot in table.fight.order]
    return (
        [event.TOPIC for _, event in events],
        outcomes,
        amounts,
        own,
        order,
        [t.traits.get(KNOWN_AS) or t.name for t in table.things(Actor) if t.id not in unseen],
        table.now,
        step.secret,
    )


def play_both(twins, line, seed):
    """Keep the line only if both twins accept it with the same public course."""
    line = line.replace("Pilgrim", "{Pilgrim|Zorkmonk}")
    try:
        with ExitStack() as both:
            courses = []
            for twin, gm in enumerate(twins):
                both.enter_context(gm.campaign.all_or_nothing())
                gm.random.seed(seed)
                if not gm.campaign.execute(spelled(line, twin)).ok:
                    raise Unlike("it is refused")
                courses.append(public_course(gm))
            if courses[0] != courses[1]:
                raise Unlike("a hidden number has changed an outcome")
    except Unlike:
        return False
    return True


def set_up(twins):
    known = registry_of(twins[0].table).verbs
    for twin, gm in enumerate(twins):
        gm.campaign.backs_up = False
        with gm.campaign.all_or_nothing():
            for line in filter(None, map(str.strip, SETTING.splitlines())):
                reply = (
                    gm.campaign.execute(spelled(line, twin)) if line.split()[0] in known else None
                )
                assert reply is None or reply.ok or line.startswith(("bond", "fi", "weapon")), (
                    reply.text
                )


def sent_by_servers(twins, random):
    """Every byte but the date that each twin's server sends, for the same requests.

    The lines are drawn from the whole of the first twin, so they guess its secrets right.
    """
    table = twins[0].table
    open_verbs = [c for c in registry_of(table).commands if verbs.is_open(c)]
    lines = [*GUESSES, *(random_line(random, table, open_verbs) for _ in range(PLAYERS_LINES))]
    lines += (random_line(random, table) for _ in range(5))
    sent = [], []
    for gm, got in zip(twins, sent, strict=True):
        with served(gm.path, random=Random(1)) as phones:

            def ask(phone, path, body=None, got=got):
                status, headers, text = phone.request(path, body)
                assert status in (200, 400), text
                # A secret word may come back only to the player who has just typed it.
                assert body or not is_secret_word(text), re.findall("(?i).{,200}zork.{,50}", text)
                got.append(f"{path} {body} {status} { ({**headers, 'date': ''}) } {text}")

            for phone in phones.values():
                ask(phone, "")
                ask(phone, "/state")
                with phone.stream() as events:
                    got.append(str(next(events)))
                for pool in ("hp", "gold", "nanounits", "nothing"):
                    ask(phone, f"/register?pool={pool}")
                # Every id is tried, so a hidden thing's must be answered as one that is no page.
                for page in ("", "session-1", "session-9", *(t.id for t in table.things(Thing))):
                    ask(phone, f"/journal?page={page}")
            players = [phone for name, phone in phones.items() if name != "table"]
            for key, line in enumerate(lines):
                phone = players[key % len(players) if key >= len(GUESSES) else 0]
                for typed in (line, line.rpartition(" ")[0] + " "):
                    ask(phone, "/preview", {"line": typed})
                ask(phone, "/line", {"line": line, "key": str(key)})
            got += (phone.request("/state").text for phone in phones.values())
    return ["\n".join(got).replace(",{", ",\n{") for got in sent]


def next_line(random, table, number):
    chance = random.random()
    if chance < 0.1:
        return random.choice(IN_THE_OPEN)
    if chance < 0.3:
        # An open line, with a name that players do not know in whatever text it takes.
        there = [each.name for t in table.things(Thing) for each in (t, *t.effects.values())]
        names = [name for name in UNKNOWN_NAMES if name.removesuffix("s") in " ".join(there)]
        text = f'"N{number} of the {random.choice([*names, "Zorkgone"])}"'
        return random_line(random, table, secret=text).replace(" secret", "")
    return random_line(random, table, secret=f"Zork{number}" if chance < 0.5 else "")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["", *CATALOG.games])
def test_players_cannot_tell_twins_apart(tmp_path, game, seed):
    random, kept = Random(f"{game} {seed}"), []
    with (
        GM.new(tmp_path / "a.campaign", game) as one,
        GM.new(tmp_path / "b.campaign", game) as other,
    ):
        twins = one, other
        set_up(twins)
        for number in range(LINES):
            line = FIGHT if number == LINES // 3 else next_line(random, one.table, number)
            if play_both(twins, line, number):
                kept.append(f"#{one.journal.last.number} {line}")
        assert len(kept) > LINES // 5
        ours, theirs = (shown_to_players(gm) for gm in twins)
        ours["server"], theirs["server"] = sent_by_servers(twins, random)
    assert_alike(ours, theirs, kept)
    assert not any(is_secret_word(text) for face, text in ours.items() if face != "server")


def assert_alike(ours, theirs, played=()):
    assert ours.keys() == theirs.keys()
    for face, text in ours.items():
        changes = difflib.unified_diff(text.splitlines(), theirs[face].splitlines(), n=0)
        assert not (found := list(changes)), "\n".join([face, *found[:20], *played])


def shown_after(path, script, twin):
    """All that players get of a script. Vex sends the lines after a `>`, alike in both twins."""
    with GM.new(path, "plain") as gm:
        gm.play(spelled(TABLE, twin))
        players, vex, answers = gm.campaign.players, gm.table.named("Vex").id, []
        for key, line in enumerate(filter(None, map(str.strip, script.splitlines()))):
            if not line.startswith(">"):
                gm(spelled(line, twin))
                continue
            answers += (
                players.pages().preview(vex, line[1:]),
                players.lines(vex).send(line[1:], str(key)),
            )
            if players.waiting() and not gm.campaign.execute("approve").ok:
                gm("deny")
        gm.verify()
        page = repr(players.pages().for_player(vex)).replace(", ", "\n")
        ids = (f"{entry}.{n}" for entry in range(gm.journal.last.number + 1) for n in range(4))
        pages = players.pages()
        answers += (journal_answer(pages, vex, id) for id in ("", "session-1", *ids))
        return {**shown_to_players(gm), "answers": "\n".join(map(repr, answers)), "page": page}


def journal_answer(pages, who, page):
    try:
        return pages.journal(who, page)
    except Refused as refusal:
        return str(refusal)


def compare_twins(folder, script):
    ours, theirs = (shown_after(folder / f"{twin}.campaign", script, twin) for twin in (0, 1))
    assert_alike(ours, theirs)
    return ours


@pytest.mark.parametrize(
    "lines",
    [
        "note $text; note Zork hears it",
        "note $text; hurt Zork 1",
        "note Vex shouts $text; hurt Zork,Ora 1",
        "echo $text; echo Zork",
        "spend Vex ammo 1 for=$text; hurt Zork 1",
        "hurt Vex 1 $text; hurt Zork 1",
        "effect Vex $text 1h; hurt Zork 1",
        "note $text; spend Vex luck 2",
        "note $text; gain Vex zorktaint 1",
        'timer Echo 1m do="note $text"; hurt Zork 1',
        "hurt Zork 1; hurt $text 1",
        "hurt Zork 1; set Drone owner=$text",
        "hurt ${text}-1 1",
        "check Vex $text",
        "roll @$text",
    ],
)
def test_a_players_words_in_a_macro_come_out_alike_for_a_right_guess(tmp_path, lines):
    script = f"""
        character Zorkling hp=5 count=2 hidden=yes
        set Chief grit={{41|52}}
        pool Vex zorktaint 3 secret
        when Ear Vex luck <=0: note Zork hears the luck run out
        macro echo $words: note $words
        macro shout $text players: {lines}
        > shout Zork
        > shout Zorkling
        > shout "Zork: beware"
        > shout zorktaint
        > shout Chief.grit
        wait 2m through
    """
    assert "Zork hears" not in "".join(compare_twins(tmp_path, script).values())


def test_a_correction_that_decides_a_players_macro_again_keeps_their_words_open(tmp_path):
    script = """
        set Vex thirst=1
        macro toast $n $text players: spend Vex ammo @Vex.thirst*$n for=$text; hurt Zork 1
        > toast 1 "Zork the bold"
        amend 9 set Vex thirst=2
    """
    assert "Vex spends 2 ammo for Zork the bold" in compare_twins(tmp_path, script)["entries"]


@pytest.mark.parametrize("lines", ["hurt $x,Vex 1", 'timer T 1m do="hurt $x,Vex 1"'])
def test_a_number_given_to_a_macro_does_not_count_a_hidden_mob(tmp_path, lines):
    script = f"""
        character Zorkling hp=9 count={{3|2}} hidden=yes
        rules set players=free
        macro zop $x players: {lines}
        > zop 3
        wait 2m through
    """
    compare_twins(tmp_path, script)


@pytest.mark.parametrize("lines", ["clear Vex $t", "clear Chief $t", "effect Vex $t 1h", "draw $t"])
def test_a_macro_does_not_confirm_a_secret_effect_or_table(tmp_path, lines):
    script = f"""
        effect Vex,Chief Zorkhex 1h secret
        table Zorkhex 1d2 1-2="Rain" secret
        rules set players=free
        macro m $t players: {lines}
        > m Zorkhex
    """
    compare_twins(tmp_path, script)


@pytest.mark.parametrize("change", ["> reroll pay=luck dice=4", "reroll dice=7"])
def test_deciding_a_players_check_again_does_not_read_the_secret_that_it_guessed(tmp_path, change):
    script = f"""
        pool Vex zorktaint {{3|4}} secret
        > check Vex zorktaint dice=5
        {change}
        get Vex zorktaint
    """
    assert "[zorktaint]" not in "".join(compare_twins(tmp_path, script).values())


def test_what_was_made_in_secret_is_changed_in_the_open_alike(tmp_path):
    setting = (line.strip() for line in SETTING.splitlines())
    made = [line for line in setting if re.search("zorkpox|Zorkblade|Zorkcurse|Zorkgone", line)]
    script = ["set Ora level=3", "set Ora level={4|5} secret", *made, *IN_THE_OPEN]
    shown = compare_twins(tmp_path, "\n".join(script).replace("Mira", "Ora"))
    assert not is_secret_word("".join(shown.values()))


HOOPS = """
    session One
    character Hoop hp=9 count=3
    weapon Hoop-* club attack=+30 damage=1
"""


def test_a_hidden_attacker_does_not_blank_the_last_roll(tmp_path):
    script = """
        set Hoop-2 hidden=yes
        weapon Hoop-2 club attack=-30 damage=1
        attack Vex by={Hoop-1,Hoop-2|Hoop-1} dice=9,9
    """
    assert "Hoop-1 attacks Vex: hit" in compare_twins(tmp_path, HOOPS + script)["watch"]


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ("set Hoop-1 known-as=Priest", "", "Priest, Hoop group attack Vex: 3 hits"),
        ("", "set Hoop-1 known-as=Priest", "Priest → Vex hit, Hoop-2 → Vex hit, Hoop-3 → Vex hit"),
        ("", "set Hoop-3 hidden=yes", "Hoop-1 → Vex hit, Hoop-2 → Vex hit\n"),
    ],
)
def test_a_mobs_tally_follows_what_the_players_know_of_its_members(tmp_path, before, after, told):
    script = f"{HOOPS}\n{before}\nattack Vex by=Hoop-* dice=9,9,9\n{after}"
    assert told in shown_after(tmp_path / "a.campaign", script, 0)["watch"]


def test_a_name_cannot_be_told_to_be_known_as(tmp_path):
    script = """
        session One
        character {Pilgrim|Zorkmonk} hp=40 defense=5 {hidden=no|known-as=Pilgrim}
        character {Mule|Zorkmule} hp=9 owner=Vex {hidden=no|known-as=Mule}
        weapon {Pilgrim|Zorkmonk} Staff attack=+30 damage=1d4
        macro say $text players: note $text
        fight Vex=9 {Pilgrim|Zorkmonk}=5
        effect Vex Dazed until=end:{Pilgrim|Zorkmonk}
        attack Vex by={Pilgrim|Zorkmonk} dice=10,2
        give {Pilgrim|Zorkmonk} luck 1 from=Vex for=alms
        transfer {Pilgrim|Zorkmonk} Vex luck 1
        > attack Pilgrim dice=10,3
        > give Pilgrim ammo 1 for=Zorkmonk
        > give Pilgrim ammo 1 for=Quuxmonk
        > give Mule ammo 1
        > say Pilgrim
    """
    shown = compare_twins(tmp_path, script)
    assert "Rifle at Pilgrim" in shown["audits"]
    assert "Dazed end:Pilgrim" in shown["watch"]
    assert "ok=False" not in shown["answers"]


def test_the_record_keeps_what_was_changed_in_secret(tmp_path):
    script = """
        session One
        quest Filters: Find them
        clock Alarm 6
        advance Alarm
        advance Alarm {1|2} secret
        close Filters {failed|force} secret
        set Chief plot={Filters|Alarm} secret
        set Chief master={Vex|Ora}
        character {Pilgrim|Zorkmonk} hp=9 {hidden=no|known-as=Pilgrim}
        character Zorklord hp=9
        describe Chief: He serves Zorklord
        hide Zorklord
        describe Ora: She follows Pilgrim
        character Iyer
        set Vex patron=Iyer
        hide Iyer
        rename Iyer Zorkiyer
        clock Bell 1 do="hurt Vex 0; note zorkbell"
        clock Zorkdoom 1 hidden=yes do="advance Bell"
        advance Zorkdoom
        character Zorkling hp=5 hidden=yes
        note Zorkling was here secret
        rename Zorkling Imp
        reveal Imp
    """
    shown = compare_twins(tmp_path, script)
    assert not is_secret_word("".join(shown.values()))


def test_what_is_revealed_to_one_player_reaches_no_other_face(tmp_path):
    script = """
        session One
        clue Zorknote about=Chief: It reads zorkword
        clock Zorkdoom {4|5} hidden=yes
        reveal Zorknote,Zorkdoom,Zork to=Ora
        advance Zorkdoom {1|2}
        hurt Zork {1|2}
        > attack Zork
        > roll 1d6
    """
    twins = [shown_after(tmp_path / f"{twin}.campaign", script, twin) for twin in (0, 1)]
    with GM(tmp_path / "0.campaign") as gm:
        ora = gm.table.named("Ora").id
    assert "zorkword" in twins[0][f"recap for {ora}"]
    assert_alike(*({face: text for face, text in t.items() if ora not in face} for t in twins))


def test_a_loot_passes_a_foes_secret_weapon_and_item_unseen(tmp_path):
    script = """
        session One
        weapon Chief Zorkfang damage=1d{4|6} secret
        give Chief zorkkey {1|2} secret
        give Chief gold 3
        hurt Chief 99
        loot Chief by=Vex
    """
    shown = "".join(compare_twins(tmp_path, script).values())
    assert "3 gold" in shown and not is_secret_word(shown)


@pytest.mark.parametrize("made", ["timer {} 1d", "place {}"])
def test_a_name_that_holds_a_hidden_one_is_revealed_only_with_public(plain, made):
    name = '"Wrath of Zork"'
    plain.play(f"{TABLE}\n{made.format(name)}")
    for to in ("", "to=Vex"):
        assert "names Zork" in plain.campaign.execute(f"reveal {name} {to}").text
    plain(f"reveal {name} public")
