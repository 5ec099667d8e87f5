"""Whether a column's values are people's names. Short lists are enough, since a column need only have some of them."""

import re
from collections.abc import Sequence

from workbench.profiles.semantic.accents import without_accents

_GIVEN = """
    aaron abdul abigail adam adrian ahmed aisha alan albert alberto alejandro alessandro alex alexander alexandra
    alexandre alfred ali alice alicia amanda amelia amir amit amy ana anders andre andrea andreas andres andrew angela
    anil anja ann anna anne annie anthony antoine antonio arjun arthur ashley astrid barbara bas beatriz ben benjamin
    bernard bernd beth betty bill birgit bjorn bob bram brandon brenda brian bruce bruno camille carl carla carlos
    carmen carol caroline catherine charles charlotte chiara chloe chris christian christina christine christophe
    christopher claire clara claude claudia craig cristina cynthia daan dan daniel daniela dave david deborah deepak
    denise dennis diana diane diego dieter dirk dmitri donald donna doris dorothy douglas eduardo edward elena eleanor
    elif elisabeth elizabeth ella ellen emily emma enrique eric erik erin ethan eva evelyn fatima felix femke fernanda
    fernando fiona frances francesca francesco francisco francois frank fred frederick gabriel gabriela gary george
    gerald gerhard giovanni giulia giuseppe gloria grace greg gregory greta hannah hans harold harry hassan heather
    heike heinz helen helena helga hendrik henk henri henry hiroshi hugo ian ibrahim igor ines ingrid irene isaac
    isabel isabella isabelle ivan jack jacob jacqueline jacques james jan jane janet jason javier jean jeff jeffrey
    jennifer jens jeremy jeroen jerry jesse jessica jesus jim joan joanna joao joe joel johan johann johanna johannes
    john jonas jonathan joost jorge jose josef joseph joshua joyce juan judith judy julia julian julie julien jurgen
    justin karen karin karl kate katharina katherine kathleen kathryn kathy katie keith kelly ken kenji kenneth kevin
    kim kimberly klaus kofi kyle larry lars laura lauren laurent lawrence lea lena leo leon liam linda lisa lotte
    louis louise luc luca lucas lucia lucy luis lukas luke maarten manuel marc marco marcus margaret maria marie marta
    mario mark markus martha martin mary mateo matteo matthew matthias megan mehmet mei melissa mia michael michel
    michelle miguel mike mohamed mohammed monica monika muhammad nancy natalia natalie nathalie nathan neil nicholas
    nick nicolas nicole nina noah noor olga oliver olivia olivier omar oscar pablo pamela paolo patricia patrick paul
    paula pedro peter petra philip philippe pierre pieter piotr priya rachel rafael rahul raj ralph ramon raquel ravi
    raymond rebecca ricardo richard rita rob robert roberto roger ronald rosa roy russell ruth ryan sabine sally sam
    samantha samuel sandra sanjay sanne sara sarah scott sean sebastian sergei sergio sharon shirley silvia simon
    sofia sophia sophie stefan stephanie stephen steve steven susan susanne sven sylvie tanja teresa terry theresa
    thierry thomas tim timothy tina todd tom tony tyler ursula uwe valerie vanessa victor vincent vladimir walter
    wayne wei wendy werner willem william wolfgang wouter yuki yusuf yves zachary zoe
"""
_FAMILY = """
    adams ahmed ali allen alvarez andersen anderson andersson bailey baker bakker barnes bauer becker bell bennett
    bernard bianchi boer brooks brown butler campbell carter castillo chavez chen clark clarke cohen coleman collins
    cook cooper costa cox cruz davies davis dekker diaz dijk dubois dupont durand edwards evans fernandez ferrari
    fischer fisher flores foster fournier garcia gomez gonzales gonzalez graham gupta gutierrez hall hansen harris
    hayes henderson hernandez hoffmann howard huang hughes ivanov jackson jansen janssen jenkins jensen jimenez
    johansson johnson jones jong kelly khan kim klein koch kowalski kumar lambert larsen laurent lee lefebvre leroy
    lewis li lin liu lopez martin martinez meijer meyer michel miller mitchell moore morales moreau moreno morgan
    morris mueller mulder muller munoz murphy myers nelson neumann nguyen nielsen novak nowak oliveira olsen ortiz
    parker patel pereira perez perry peters peterson petit phillips powell ramirez ramos reed reyes richardson richter
    rivera roberts robinson rodriguez rogers romero ross rossi roux ruiz russell russo sanchez sanders santos sato
    schmidt schmitz schneider schroder schulz schwarz scott shah sharma silva singh smit smith stewart sullivan suzuki
    tanaka taylor thomas thompson torres tran turner vazquez visser vries wagner walker wang ward watson weber
    williams wilson wright wu yang yilmaz young zhang zhao zimmermann
"""
_TITLES = "mr mrs ms miss dr prof herr frau mme mlle sr sra dhr mevr"
# Firms and places are often called after people.
_NOT_PEOPLE = """
    inc ltd llc llp plc gmbh ag bv sa co corp company group sons and partners associates bank hospital medical center
    centre clinic school college university academy church county city airport park street st road avenue saint san
    santa fort lake port mount hotel restaurant store market library museum foundation brewing brewery
"""
GIVEN, FAMILY, TITLES, NOT_PEOPLE = (frozenset(text.split()) for text in (_GIVEN, _FAMILY, _TITLES, _NOT_PEOPLE))

_LEAST_KNOWN = 0.3
_LEAST_NAMES = 3


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", without_accents(text).casefold())


def _are_common(known: list[bool]) -> bool:
    return sum(known) >= max(_LEAST_NAMES, _LEAST_KNOWN * len(known))


def are_first_names(texts: Sequence[str]) -> bool:
    return _are_common([len(parts) == 1 and parts[0] in GIVEN for parts in map(_parts, texts)])


def are_last_names(texts: Sequence[str]) -> bool:
    return _are_common([len(parts) == 1 and parts[0] in FAMILY for parts in map(_parts, texts)])


def are_full_names(texts: Sequence[str]) -> bool:
    return _are_common(list(map(_is_full_name, texts)))


def _is_full_name(text: str) -> bool:
    family, _, rest = text.partition(",")
    parts = _parts(f"{rest} {family}")  # "Smith, Ann" reads as "Ann Smith"
    if len(parts) < 2 or not NOT_PEOPLE.isdisjoint(parts):
        return False
    return parts[0] in GIVEN or parts[0] in TITLES or parts[-1] in FAMILY
