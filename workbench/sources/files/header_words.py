"""Words that are common in the names of columns, in English and the larger European languages."""

import re

from workbench.model.names import words_of

# These are hardly ever a value, so one of them is strong evidence of a header.
_SUREST = """
id ids key code name names firstname lastname surname username email mail phone telephone address city country
description comment comments date datetime timestamp amount quantity qty value category status type gender postcode
zip url title label text year
vorname nachname kunde betrag datum anzahl menge adresse beschreibung nummer jahr
nom prenom ville pays montant nombre apellido ciudad pais fecha importe nome cognome citta naam bedrag
"""
_COMMON = """
abbreviation account action active activity actual age agency agent airline airport album animal answer area article
artist attribute author average avg balance bank barcode batch birth birthday body book born branch brand budget
business buyer capital carrier case change channel child class client col color colour column company condition
contact content continent cost count county course created currency customer data day definition delivery department
depth dept desc destination detail discount district division dob domain due duration education employee end entity
entry error event expense family fee field file film first flag food format frequency from fruit full function genre
given grade group guest height hired home host hour iban identifier income index industry info invoice ip isbn iso
item job kind language last lat latitude length level limit line link location login lon longitude manager
manufacturer mass max mean measure member message method metric middle min minute mobile mode model month movie
nationality net no note nr num number occupation office order org organisation organization origin owner paid parent
part password patient pay payment people percent percentage period person pet phase place plan player point
population position postal price priority product profit project property province publisher purpose quarter
question rank rate rating reason record ref reference region remark result revenue review role room row salary sale
sample school score season section sector segment seller serial service sex share ship shop site size sku source
species speed ssn staff stage start state station step stock store street student subject sum summary supplier symbol
tag target task tax teacher team tel temp temperature term ticket time to topic total town transaction unit updated
user val variable vendor version volume wage website week weight width word zone
abteilung alter art artikel bemerkung beruf bezeichnung bundesland einheit farbe firma gemeinde geschlecht gewicht
groesse gruppe hausnummer insgesamt kategorie konto kosten kreis land lieferant monat ort plz preis produkt stadt
strasse summe telefon titel typ uhrzeit umsatz wert wohnort zahl zeit
annee categorie commune courriel departement libelle mois numero prix produit quantite rue sexe societe valeur
ano cantidad categoria cliente codigo correo descripcion direccion edad empresa estado mes precio producto provincia
sexo telefono tipo valor cidade codice endereco indirizzo paese preco prezzo aantal adres klant plaats prijs stad
"""
# What people type where a number belongs.
_STAND_INS = """
zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty hundred thousand
absent about approx cancelled confidential declined error few free ill invalid later many never not nothing pending
private redacted refused secret several sick some unavailable undisclosed unpaid unspecified varies void withheld
"""
_UNITS = """
mg g kg t lb oz nm um mm cm m km in ft mi ml l hl ms s sec min h hr d yr c f k deg degc pa hpa kpa bar psi v mv a ma w
kw mw kwh mwh j kj kcal hz khz mhz db mol ppm ppb mph rpm ha pcs pct eur usd gbp chf fr no per
"""
_SUREST_WORDS = frozenset(_SUREST.split())
_COMMON_WORDS = _SUREST_WORDS | frozenset(_COMMON.split())
_STAND_IN_WORDS = frozenset(_STAND_INS.split())
_UNIT_WORDS = frozenset(_UNITS.split())


def _is_common(word: str) -> bool:
    return word in _COMMON_WORDS or word.removesuffix("s") in _COMMON_WORDS


def is_surely_a_name(text: str) -> bool:
    return is_common_name(text) and not _SUREST_WORDS.isdisjoint(words_of(text))


def is_common_name(text: str) -> bool:
    """Whether the name is nothing but common words, or single letters as in `x` and `e-mail`."""
    words = words_of(text)
    return bool(words) and all(_is_common(word) or (len(word) == 1 and word.isascii()) for word in words)


def has_common_word(text: str) -> bool:
    return any(_is_common(word) for word in words_of(text) if len(word) > 2 or word in _SUREST_WORDS)


def stands_in_for_a_number(text: str) -> bool:
    words = words_of(text)
    return bool(words) and words[0] in _STAND_IN_WORDS


def is_unit(text: str) -> bool:
    """Whether the text is a unit such as `kg`, `m/s` or `%`, or anything in brackets."""
    if re.fullmatch(r"[(\[{].*[)\]}]", text):
        return True
    return not text[:1].isdigit() and _UNIT_WORDS.issuperset(words_of(text))
