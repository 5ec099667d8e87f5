"""The types that come with the app. Their `hints` are words or phrases of a column's name, separated by `|`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from workbench.model.semantic import SemanticType
from workbench.profiles.semantic import patterns, people
from workbench.profiles.semantic.vocabulary import THINGS, Subject

Proof = Callable[[Sequence[str]], bool]
TELLING_CODES = 12


@dataclass(frozen=True)
class BuiltIn(SemanticType):
    """A type with what only discovery needs to know."""

    subject: Subject | None = None  # a column whose name has this subject is hinted
    unless: str = ""  # words of a column's name that rule the type out
    mark: str = ""  # unless it is hinted, it is tried only on values that show this cheap expression
    proof: Proof | None = None  # a test of the distinct values that fit; passing it stands in for a needed hint
    wider: str = ""  # the type that discovery gives instead, if the column has good values that this one refuses
    last_resort: bool = False  # it is discovered only if no other type fits
    fractions: bool = False  # its values are numbers with a fraction


def _at_least(count: int) -> Proof:
    """So many different values from one list, or with one checksum, are no coincidence."""
    return lambda texts: len(texts) >= count


def _mostly(expression: str) -> Proof:
    return lambda texts: 2 * sum(re.search(expression, text) is not None for text in texts) > len(texts)


_POSTAL = "zip|postal|postale|post code|plz|postleitzahl"
_COUNTRY = "country|countries|ctry|cntry|nation|nationality|citizenship|land|pays|pais|iso"
_STATE = "state|province|st"
_CURRENCY = "currency|currencies|curr|ccy|wahrung|waehrung|devise|moneda|valuta"
_PHONE = "phone|telephone|tel|fax|mobile|mobil|cell|msisdn|telefon|handy|telefono|movil|celular|telefoon|mobiel"
_NO_PHONE = "id|count|imei|minutes|seconds|serial"
_IP = "ip|ipv|addr|address|host"
_ZONE = "time zone|tz|zeitzone|fuseau|tijdzone"

_hinted = partial(BuiltIn, needs_hint=True)
_code = partial(_hinted, mark=r"(?m)^[A-Z]{2,3}$", proof=_at_least(TELLING_CODES))
_wide = partial(_hinted, last_resort=True)
_postal = partial(BuiltIn, hints=_POSTAL, wider="Postal code")
_personal_label = partial(_hinted, personal=True, validates=False)
_name = partial(_personal_label, pattern=patterns.NAME, unless="|".join(sorted(THINGS)), mark=r"(?m)^\D+$")


def _national_id(name: str, pattern: str, checker: str, hints: str, is_telling: bool = True) -> BuiltIn:
    """A checksum is not telling if other numbers, such as those of firms or books, have the same one."""
    return _hinted(
        name,
        pattern=pattern,
        checker=checker,
        hints=hints,
        personal=True,
        mark=rf"(?m)^(?:{pattern})$",
        proof=_at_least(5) if is_telling else None,
    )


_CONTACTS = (
    BuiltIn("E-mail address", pattern=patterns.EMAIL, hints="mail|email|courriel|correo", personal=True, mark="@"),
    _hinted(
        "Phone number",
        pattern=patterns.PHONE,
        hints=_PHONE,
        unless=_NO_PHONE,
        personal=True,
        mark=patterns.PLAINLY_A_PHONE,
        proof=_mostly(patterns.PLAINLY_A_PHONE),
        wider="Phone number (any notation)",
    ),
    _wide("Phone number (any notation)", pattern=patterns.ANY_PHONE, hints=_PHONE, unless=_NO_PHONE, personal=True),
    _name("First name", subject=Subject.FIRST_NAME, proof=people.are_first_names),
    _name("Last name", subject=Subject.LAST_NAME, proof=people.are_last_names),
    _name("Full name", subject=Subject.FULL_NAME, proof=people.are_full_names),
    _personal_label(
        "Street address",
        pattern=patterns.ADDRESS,
        subject=Subject.ADDRESS,
        mark=r"\d,? [^\W\d]|[^\W\d][.,]? \d",
        proof=_mostly(patterns.PLAINLY_A_STREET),
    ),
    _personal_label(
        "Gender",
        values=patterns.GENDERS,
        ignore_case=True,
        subject=Subject.GENDER,
        mark=r"(?im)^(?:female|woman|weiblich|femme|mujer|vrouw)$",
        proof=_at_least(2),
    ),
)

_NETWORK = (
    BuiltIn("Web URL", pattern=f"(?i:https?){patterns.PLACE}", hints="url|link|web|site", mark="://"),
    BuiltIn("FTP URL", pattern=f"(?i:s?ftps?){patterns.PLACE}", hints="url|ftp", mark="://"),
    BuiltIn("HDFS URL", pattern=r"(?i:(?:web)?hdfs)://\S+", hints="url|path", mark="://"),
    BuiltIn("File URL", pattern=r"(?i:file):/\S+", hints="url|path", mark=":/"),
    BuiltIn("Mailto URL", pattern=patterns.MAILTO, hints="url|mail|email", personal=True, mark="(?i)mailto:"),
    BuiltIn("Data URL", pattern=r"(?i:data):[^,\s]*,\S*", hints="url", mark="(?i)data:"),
    BuiltIn(
        "URL",
        members=("Web URL", "FTP URL", "HDFS URL", "File URL", "Mailto URL", "Data URL"),
        hints="url|link",
        mark="(?i):/|mailto:|data:",
    ),
    BuiltIn("IPv4 address", pattern=patterns.IPV4, hints=_IP, mark=r"\.\d+\.\d+\."),
    BuiltIn("IPv6 address", pattern=r"[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+", checker="ipv6", hints=_IP, mark=":.*:"),
    BuiltIn("IP address", members=("IPv4 address", "IPv6 address"), hints=_IP, mark=r"\.\d+\.\d+\.|:.*:"),
    BuiltIn("MAC address", pattern=r"[0-9A-Fa-f]{2}(?:[:-][0-9A-Fa-f]{2}){5}", hints="mac", mark=r"[:-]\w\w[:-]"),
    BuiltIn("UUID", pattern=patterns.UUID, hints="uuid|guid", mark=r"-\w{4}-"),
)

_NUMBERS = (
    BuiltIn("IBAN", pattern=patterns.IBAN, checker="iban", hints="iban", personal=True, mark=r"(?m)^\w\w\d\d.{11}"),
    _hinted("BIC", pattern=r"[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?", checker="bic", hints="bic|swift"),
    _hinted(
        "Card number",
        pattern=r"[2-6](?:[ -]?\d){12,18}",
        checker="luhn",
        hints="card|pan|cc",
        unless="imei|siret",  # which have the same checksum
        personal=True,
        mark=r"(?:\d[ -]?){13}",
        proof=_at_least(3),
    ),
    _hinted("ISBN", pattern=r"[\dXx -]{10,17}", checker="isbn", hints="isbn"),
    _hinted("EAN barcode", pattern=r"\d{8}|\d{12,14}", checker="ean", hints="ean|gtin|upc|bar code"),
)

_NATIONAL_IDS = (
    _hinted(
        "US Social Security number",
        pattern=r"\d{3}-?\d\d-?\d{4}",
        checker="us.ssn",
        hints="ssn|social",
        personal=True,
        mark=r"(?m)^\d{3}-\d\d-\d{4}$",
        proof=_mostly(r"-\d\d-"),
    ),
    _national_id(
        "UK National Insurance number", patterns.NINO, "", "nino|national insurance|ni number|ni no", is_telling=False
    ),
    _national_id("UK NHS number", r"\d{3}[ -]?\d{3}[ -]?\d{4}", "gb.nhs", "nhs number|nhs no", is_telling=False),
    _national_id("Canadian SIN", r"\d{3}[ -]?\d{3}[ -]?\d{3}", "ca.sin", "sin|social insurance", is_telling=False),
    _national_id("Belgian national number", r"\d\d\.?\d\d\.?\d\d-?\d{3}\.?\d\d", "be.nn", "rijksregister|niss|insz"),
    _national_id("Brazilian CPF", r"\d{3}\.?\d{3}\.?\d{3}-?\d\d", "br.cpf", "cpf"),
    _national_id("Chinese resident number", r"\d{17}[\dXx]", "cn.ric", "resident id"),
    _national_id("Dutch BSN", r"\d{8,9}|\d{4}\.\d\d\.\d{3}", "nl.bsn", "bsn|burgerservicenummer"),
    _national_id("Finnish identity code", r"\d{6}[-+A-FU-Y]\d{3}[\dA-Y]", "fi.hetu", "hetu|henkilotunnus"),
    _national_id("French NIR", r"[12](?: ?[\dAB]){14}", "fr.nir", "nir|securite sociale"),
    _national_id("German tax ID", r"\d\d(?: ?\d{3}){3}", "de.idnr", "steuer id|idnr"),
    _national_id("Indian Aadhaar", r"\d{4}[ -]?\d{4}[ -]?\d{4}", "in_.aadhaar", "aadhaar|aadhar"),
    _national_id("Italian fiscal code", r"[A-Z]{6}[A-Z\d]{10}", "it.codicefiscale", "codice fiscale"),
    _national_id("Norwegian birth number", r"\d{6} ?\d{5}", "no.fodselsnummer", "fodselsnummer|fnr"),
    _national_id("Polish PESEL", r"\d{11}", "pl.pesel", "pesel"),
    _national_id("Spanish DNI or NIE", r"[\dXYZ]\d{7}-?[A-Z]", "es.nif", "dni|nie"),
    _national_id("Swedish personal number", r"(?:\d\d)?\d{6}[-+]?\d{4}", "se.personnummer", "personnummer"),
)

_PLACES = (
    BuiltIn(
        "Country name", checker="country names", ignore_case=True, validates=False, hints=_COUNTRY, mark=r"(?m)^\D+$"
    ),
    _code(
        "Country code (2 letters)", checker="alpha_2", hints=_COUNTRY, wider="Country code (2 letters, past or present)"
    ),
    _code(
        "Country code (3 letters)", checker="alpha_3", hints=_COUNTRY, wider="Country code (3 letters, past or present)"
    ),
    _wide("Country code (2 letters, past or present)", checker="any alpha_2", hints=_COUNTRY),
    _wide("Country code (3 letters, past or present)", checker="any alpha_3", hints=_COUNTRY),
    _hinted(
        "Country",
        members=("Country name", "Country code (2 letters)", "Country code (3 letters)"),
        hints=_COUNTRY,
        validates=False,
    ),
    _code("Currency code", checker="currencies", hints=_CURRENCY, wider="Currency code (past or present)"),
    _wide("Currency code (past or present)", checker="any currencies", hints=_CURRENCY),
    _code("US state code", checker="state codes", hints=_STATE, wider="State or province"),
    BuiltIn(
        "US state name",
        checker="state names",
        ignore_case=True,
        hints=_STATE,
        mark=r"(?m)^\D+$",
        wider="State or province",
    ),
    _hinted("US state", members=("US state code", "US state name"), hints=_STATE, wider="State or province"),
    _wide("State or province", checker="regions", hints="state|province", wider="State or province"),
    _hinted("Region of any country", checker="regions", validates=False),
    _postal("US ZIP code", pattern=patterns.ZIP, hints="zip", needs_hint=True),
    _postal("Five-digit postal code", pattern=r"\d{5}", needs_hint=True),
    _postal("UK postcode", pattern=patterns.UK_POSTCODE, mark=r" \d[A-Z]{2}"),
    _postal("Canadian postal code", pattern=patterns.CANADIAN_POSTCODE, mark=r"[A-Z]\d[A-Z] ?\d"),
    _postal("Dutch postcode", pattern=patterns.DUTCH_POSTCODE, needs_hint=True),
    _wide("Postal code", pattern=patterns.ANY_POSTCODE, hints=_POSTAL, unless="count|size|population|total"),
    _hinted("Latitude", pattern=patterns.LATITUDE, hints="latitude|lat|breitengrad|latitud", fractions=True),
    _hinted(
        "Longitude", pattern=patterns.LONGITUDE, hints="longitude|lon|lng|long|langengrad|longitud", fractions=True
    ),
    _hinted(
        "Coordinates",
        pattern=patterns.COORDINATES,
        hints="coordinate|coord|latlon|latlng|lat|gps|geo|location|position",
        mark=r"\.\d{4,}[,;] ?-?\d+\.\d{4}",
        proof=_mostly(r"\.\d{4,}[,;] ?-?\d+\.\d{4}"),
    ),
    _hinted(
        "Time zone",
        checker="time zones",
        hints=_ZONE,
        mark="[a-z]/[A-Z]",
        proof=_mostly("/"),
        wider="Time zone or offset",
    ),
    _hinted("UTC offset or abbreviation", pattern=patterns.OFFSET),
    _wide("Time zone or offset", members=("Time zone", "UTC offset or abbreviation"), hints=_ZONE),
)

BUILT_IN = (
    *_CONTACTS,
    *_NETWORK,
    *_NUMBERS,
    *_NATIONAL_IDS,
    *_PLACES,
    BuiltIn("Colour code", pattern=r"#(?:[0-9A-Fa-f]{3}){1,2}", hints="color|colour", mark="#"),
)
