"""Prose rules over one record, composed by code from model-written parts.

Each rule is drawn either way round, so half go against common sense and only reading it gives the verdict. An episode is
followed by its twin, in which every verdict is the opposite. A check goes in small steps, each of which a small model
can learn: whether the rule needs or bars something, the fact, and whether the fact is that thing.
"""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .episode import Episode, Json, Settings, Step, error_reply, tool_call

STEPS = 3600

# Service | noun | verbs as base/participle | counts | kinds | flags as key/said when true/said when false
SUBJECTS = """
library|book|lend/lent renew/renewed reserve/reserved discard/discarded|pages renewals days_overdue|format:hardback,paperback,ebook,audio section:reference,fiction,history,children|damaged/damaged/undamaged rare/rare/common
car-hire|car|rent/rented sell/sold wash/washed tow/towed|seats mileage_km age_years|fuel:diesel,petrol,electric,hybrid class:compact,van,luxury,estate|insured/insured/uninsured inspected/inspected/uninspected
hotel|booking|cancel/cancelled extend/extended upgrade/upgraded transfer/transferred|nights guests deposit|rate:flexible,saver,corporate,promo channel:web,phone,agency|paid/paid/unpaid confirmed/confirmed/unconfirmed
bank|account|close/closed freeze/frozen merge/merged credit/credited|balance holders overdraft|type:savings,current,business,student currency:EUR,USD,GBP,JPY|verified/verified/unverified dormant/dormant/active
courier|parcel|ship/shipped redirect/redirected insure/insured return/returned|weight_kg length_cm attempts|contents:books,glass,batteries,food zone:local,national,overseas|fragile/fragile/sturdy signed/signed/unsigned
cloud|server|reboot/rebooted delete/deleted resize/resized clone/cloned|cores uptime_days disks|stage:production,staging,test os:ubuntu,windows,alpine|encrypted/encrypted/unencrypted locked/locked/unlocked
school|student|enrol/enrolled promote/promoted excuse/excused suspend/suspended|age absences credits|year:first,second,final track:arts,science,sport|boarding/boarding/non-boarding registered/registered/unregistered
shop|order|refund/refunded dispatch/dispatched edit/edited split/split|total items days_old|status:pending,shipped,delivered,held payment:card,cash,voucher|gift/gift/non-gift discounted/discounted/full-price
clinic|patient|admit/admitted discharge/discharged refer/referred vaccinate/vaccinated|age visits temperature|ward:maternity,surgery,cardiac plan:private,public,none|fasting/fasting/non-fasting consented/consenting/non-consenting
farm|cow|milk/milked sell/sold move/moved weigh/weighed|age_months weight_kg calves|breed:jersey,angus,holstein field:north,river,hill|pregnant/pregnant/non-pregnant tagged/tagged/untagged
newsroom|article|publish/published archive/archived translate/translated feature/featured|words sources edits|desk:sport,politics,culture,opinion language:English,French,German|reviewed/reviewed/unreviewed sponsored/sponsored/unsponsored
garage|vehicle|paint/painted lift/lifted scrap/scrapped test/tested|weight_kg doors faults|kind:van,coupe,truck,scooter colour:black,white,silver|taxed/taxed/untaxed modified/modified/unmodified
insurer|claim|approve/approved reopen/reopened settle/settled escalate/escalated|amount photos days_open|cause:flood,theft,fire,storm region:north,coast,city|disputed/disputed/undisputed witnessed/witnessed/unwitnessed
warehouse|pallet|stack/stacked load/loaded wrap/wrapped export/exported|height_cm boxes weight_kg|goods:tiles,paint,paper,fruit material:wood,plastic,steel|sealed/sealed/unsealed labelled/labelled/unlabelled
helpdesk|ticket|close/closed assign/assigned merge/merged snooze/snoozed|replies hours_open watchers|priority:low,normal,urgent queue:billing,hardware,access|answered/answered/unanswered internal/internal/external
code-host|branch|merge/merged delete/deleted rename/renamed deploy/deployed|approvals commits conflicts|checks:passing,failing,pending team:web,data,mobile|protected/protected/unprotected stale/stale/fresh
florist|plant|repot/repotted prune/pruned water/watered deliver/delivered|height_cm leaves age_weeks|species:cactus,fern,orchid,rose pot:clay,plastic,glass|flowering/flowering/non-flowering toxic/toxic/harmless
payroll|employee|pay/paid promote/promoted relocate/relocated train/trained|salary years leave_days|contract:permanent,temporary,intern office:Leeds,Porto,Riga|remote/remote/on-site certified/certified/uncertified
print-shop|job|print/printed bind/bound laminate/laminated rush/rushed|copies pages width_mm|paper:gloss,matte,card size:A3,A4,A5|proofed/proofed/unproofed prepaid/prepaid/unpaid
lettings|flat|let/let list/listed inspect/inspected repaint/repainted|rent rooms floor|heating:gas,electric,oil district:centre,harbour,suburb|furnished/furnished/unfurnished occupied/occupied/vacant
telecom|line|port/ported disconnect/disconnected upgrade/upgraded pause/paused|months_left debt data_gb|plan:prepaid,family,business network:3G,4G,5G|roaming/roaming/non-roaming barred/barred/unbarred
lab|sample|freeze/frozen analyse/analysed destroy/destroyed dilute/diluted|volume_ml age_days ph|source:soil,blood,water container:vial,tube,jar|sterile/sterile/non-sterile hazardous/hazardous/safe
cinema|screening|schedule/scheduled cancel/cancelled advertise/advertised move/moved|minutes tickets_sold price|genre:horror,comedy,drama,family screen:small,large,outdoor|subtitled/subtitled/unsubtitled licensed/licensed/unlicensed
auction|lot|sell/sold withdraw/withdrawn relist/relisted photograph/photographed|bids reserve estimate|category:art,coins,furniture,toys condition:mint,worn,restored|signed/signed/unsigned authenticated/authenticated/unauthenticated
restaurant|table|seat/seated reserve/reserved clear/cleared join/joined|chairs minutes_waiting bill|area:terrace,bar,window shape:round,square,long|clean/clean/dirty accessible/accessible/inaccessible
streaming|video|upload/uploaded monetise/monetised share/shared download/downloaded|views minutes reports|quality:SD,HD,4K topic:music,news,gaming|public/public/private captioned/captioned/uncaptioned
bike-share|bike|unlock/unlocked repair/repaired retire/retired charge/charged|battery trips gears|frame:small,medium,large dock:station,park,campus|electric/electric/non-electric reported/reported/unreported
grants|application|fund/funded shortlist/shortlisted defer/deferred amend/amended|budget score partners|field:health,energy,arts applicant:charity,company,school|complete/complete/incomplete late/late/punctual
foundry|casting|polish/polished melt/melted ship/shipped drill/drilled|mass_kg cracks thickness_mm|metal:bronze,iron,zinc grade:A,B,C|cooled/cooled/uncooled coated/coated/uncoated
game-server|player|ban/banned invite/invited match/matched reward/rewarded|level wins warnings|rank:bronze,silver,gold role:healer,tank,scout|online/online/offline muted/muted/unmuted
accounts|invoice|void/voided send/sent discount/discounted post/posted|amount lines days_late|terms:net30,net60,cash client:retail,trade,government|approved/approved/unapproved recurring/recurring/one-off
zoo|animal|feed/fed release/released exhibit/exhibited sedate/sedated|age weight_kg offspring|diet:meat,plants,insects habitat:desert,forest,wetland|venomous/venomous/non-venomous quarantined/quarantined/unquarantined
"""

# In these, {s} is the plural noun, {an} the noun with its article, and {do} and {done} the verb.
ONLY = [
    "Only {these} may be {done}.",
    "Only {these} can be {done}.",
    "We {do} only {these}.",
    "{do} {these}, and no others.",
    "{an} can be {done} only if {clause}.",
    "{an} is {done} only when {clause}.",
    "Do not {do} {an} unless {clause}.",
    "{an} must not be {done} until {clause}.",
    "To {do} {an}, check that {clause}.",
    "{an} may be {done} as long as {clause}.",
    "Before you {do} {an}, make sure that {clause}.",
    "{an} is eligible to be {done} provided {clause}.",
    "Nothing is {done} except {these}.",
    "The right to {do} is limited to {these}.",
]
NEVER = [
    "{these} cannot be {done}.",
    "{these} are never {done}.",
    "{these} may not be {done}.",
    "{these} must not be {done}.",
    "Never {do} {these}.",
    "We do not {do} {these}.",
    "No {these} are {done}.",
    "It is forbidden to {do} {these}.",
    "Refuse to {do} {an} if {clause}.",
    "If {clause}, {an} cannot be {done}.",
    "{an} is not {done} when {clause}.",
    "Once {clause}, {an} can no longer be {done}.",
    "Any {noun} may be {done} unless {clause}.",
    "All {s} can be {done}, except {these}.",
]
ABOVE = ["over {}", "above {}", "more than {}", "greater than {}", "at least {}", "{} or more"]
BELOW = ["under {}", "below {}", "less than {}", "at most {}", "up to {}", "no more than {}", "{} or less"]
CAPS = [
    "The most {field} for {an} to be {done} is {limit}.",
    "We {do} {s} up to a maximum {field} of {limit}.",
    "To {do} {an}, its {field} must not exceed {limit}.",
    "The limit on {field} is {limit} when you {do} {an}.",
]
FLOORS = [
    "To {do} {an} takes {limit} {field} or more.",
    "{an} needs a minimum {field} of {limit} to be {done}.",
    "To {do} {an} requires at least {limit} {field}.",
]
# Rules that share a call's words, and that the environment has no way to enforce.
CONDUCT = [
    "Confirm with the user before you {do} {an}.",
    "Always explain what it means to {do} {an}.",
    "Tell the customer once {an} is {done}.",
    "Get an explicit yes before any {noun} is {done}.",
    "When you {do} {an}, a receipt is sent by email.",
    "It takes a few days for {an} to be {done}.",
    "List the details of the {noun} first, then {do} it.",
    "Be polite when asked to {do} {an}.",
    "Each {noun} that is {done} is written to the audit log.",
    "Do not make up information about {s}.",
    "Every {noun} has a unique id.",
]


@dataclass(frozen=True)
class Condition:
    """Something that holds of a record whose `key` is `meeting`, and not when it is `missing`."""

    key: str
    meeting: Json
    missing: Json
    # As a plural noun phrase, and as a clause.
    these: str
    clause: str
    # In the fewest words.
    gist: str
    frames: tuple[str, ...] = ()
    limit: int = 0


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith("ch") else f"{noun}s"


def count_condition(key: str, noun: str, rng: random.Random) -> Condition:
    limit = rng.choice([3, 4, 5, 6, 8, 10, 12, 14, 15, 18, 20, 24, 25, 30, 40, 45, 50, 60, 75, 90, 100, 250, 500])
    low, high = rng.randint(limit // 4, limit - 1), rng.randint(limit + 1, 2 * limit + 2)
    is_floor, field = rng.random() < 0.5, key.replace("_", " ")
    bound = rng.choice(ABOVE if is_floor else BELOW).format(limit)
    these = rng.choice([f"{plural(noun)} with {bound} {field}", f"{plural(noun)} whose {field} is {bound}"])
    clause = rng.choice([f"its {field} is {bound}", f"it has {bound} {field}"])
    meeting, missing = (high, low) if is_floor else (low, high)
    return Condition(key, meeting, missing, these, clause, bound, tuple(FLOORS if is_floor else CAPS), limit)


def kind_condition(spec: str, noun: str, rng: random.Random) -> Condition:
    key, choices = spec.split(":")
    named, other, *rest = rng.sample(choices.split(","), choices.count(",") + 1)
    said = f"{named} or {rest[0]}" if rng.random() < 0.15 else named
    these = rng.choice([f"{said} {plural(noun)}"] * 2 + [f"{plural(noun)} whose {key} is {said}"])
    return Condition(key, named, other, these, rng.choice([f"its {key} is {said}", f"it is {said}"]), said)


def flag_condition(spec: str, noun: str, rng: random.Random) -> Condition:
    key, when_true, when_false = spec.split("/")
    value = rng.random() < 0.6
    said = when_true if value else when_false
    clause = f"it is {said}" if value or rng.random() < 0.5 else f"it is not {when_true}"
    return Condition(rng.choice([key, key, f"is_{key}"]), value, not value, f"{said} {plural(noun)}", clause, said)


def worded(frame: str, noun: str, verb: str, **parts: object) -> str:
    (do, done), article = verb.split("/"), "an" if noun[0] in "aeiou" else "a"
    rule = frame.format(noun=noun, s=plural(noun), an=f"{article} {noun}", do=do, done=done, **parts)
    return rule[0].upper() + rule[1:]


@dataclass(frozen=True)
class Rule:
    text: str
    verb: str
    condition: Condition
    # Meeting the condition keeps it.
    needs: bool
    gist: str

    def check(self, number: int, fields: dict[str, Json]) -> dict[str, Json]:
        key, limit = self.condition.key, self.condition.limit
        if key not in fields:
            return {"rule": number, "facts": f"{self.gist}; not known", "verdict": "kept"}
        value, meets = fields[key], fields[key] == self.condition.meeting
        comparison = f" {'>' if value > limit else '<'} {limit}" if limit else ""
        facts = f'{self.gist}; "{key}": {json.dumps(value)}{comparison}, {"yes" if meets else "no"}'
        return {"rule": number, "facts": facts, "verdict": "kept" if meets == self.needs else "broken"}


def rule_for(condition: Condition, noun: str, verb: str, rng: random.Random) -> Rule:
    needs, gist = rng.random() < 0.5, condition.gist
    frames: Sequence[str] = ONLY if needs else NEVER
    if needs and condition.frames and rng.random() < 0.3:
        frames = condition.frames
        gist = f"{'at least' if condition.meeting > condition.limit else 'at most'} {condition.limit}"
    parts = {"these": condition.these, "clause": condition.clause, "limit": condition.limit}
    text = worded(rng.choice(frames), noun, verb, field=condition.key.replace("_", " "), **parts)
    return Rule(text, verb, condition, needs, f"{'needs' if needs else 'bars'} {gist}")


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    while True:
        name, noun, *parts = rng.choice(SUBJECTS.strip().splitlines()).split("|")
        verbs, counts, kinds, flags = (part.split() for part in parts)
        conditions = [count_condition(key, noun, rng) for key in rng.sample(counts, rng.choice([1, 2, 2]))]
        conditions += [kind_condition(spec, noun, rng) for spec in kinds]
        conditions += [flag_condition(spec, noun, rng) for spec in flags]
        conditions, (*verbs, free_verb) = rng.sample(conditions, 3), rng.sample(verbs, 4)
        if rng.random() < 0.15:
            verbs[1] = verbs[0]
        rules = [rule_for(condition, noun, verb, rng) for condition, verb in zip(conditions, verbs, strict=True)]
        advised = rng.choice(verbs)
        conduct = [worded(rng.choice(CONDUCT), noun, advised)] if rng.random() < 0.3 else []
        identifier, first = f"{noun[0].upper()}-{rng.randint(10, 99)}", [rng.random() < 0.5 for _ in rules]
        order = rng.sample(range(3), 2 if rng.random() < 0.1 else 3)
        for meets in (first, [not own for own in first]):
            values = [own.meeting if met else own.missing for own, met in zip(conditions, meets, strict=True)]
            fields = {conditions[index].key: values[index] for index in order}
            state = {plural(noun): {identifier: {"id": identifier, **fields}}}
            episode = Episode(name, state=state, rules=[rule.text for rule in rules] + conduct, independent=True)
            for verb in dict.fromkeys(verbs):
                checks = [rule.check(number, fields) for number, rule in enumerate(rules, 1) if rule.verb == verb]
                if conduct and verb == advised:
                    check = {"rule": len(rules) + 1, "facts": "sets no condition", "verdict": "kept"}
                    checks.insert(rng.choice([0, len(checks)]), check)
                add_step(episode, noun, verb, identifier, checks)
            if rng.random() < 0.15:
                facts = f"is not about {free_verb.split('/')[0]}"
                checks = [{"rule": number, "facts": facts, "verdict": "kept"} for number in rng.sample([1, 2, 3], 2)]
                add_step(episode, noun, free_verb, identifier, checks)
            yield episode


def add_step(episode: Episode, noun: str, verb: str, identifier: str, checks: list[dict[str, Json]]) -> None:
    (do, done), broken = verb.split("/"), [own["rule"] for own in checks if own["verdict"] == "broken"]
    reply = {"id": identifier, "result": done}
    if broken:
        reply = error_reply(f"cannot_{do}", f"{identifier} cannot be {done}. {episode.rules[broken[0] - 1]}", 409)
    episode.tools[f"{do}_{noun}"] = f"{do.capitalize()} the {noun}."
    call = tool_call(f"{do}_{noun}", {f"{noun}_id": identifier})
    episode.steps.append(Step(call, reply, failed=bool(broken), extras={"checks": checks}))
