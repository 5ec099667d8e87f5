"""The types that come with the app. Checksums are python-stdnum's, and code lists pycountry's."""

import ipaddress
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from workbench.model.semantic import SemanticType

_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_EMAIL = rf"[\pL\w!#$%&'*+/=?^`{{|}}~-]+(?:\.[\pL\w!#$%&'*+/=?^`{{|}}~-]+)*@(?:{_LABEL}\.)+[A-Za-z]{{2,}}"
_PLACE = r"://[^\s/?#]+(?:[/?#]\S*)?"
_POSTAL = r"zip|post.?(al|code)|plz|postleit"
_COUNTRY = r"country|nation|land|pays|iso"
_STATE = r"state|province|^st$"
_hinted = partial(SemanticType, needs_hint=True)

BUILT_IN = (
    SemanticType("E-mail address", pattern=_EMAIL, hints="mail", personal=True),
    _hinted(
        "Phone number",
        pattern=r"\+? ?(?:[ ()./-]{0,3}\d){7,15}(?: ?(?:x|ext\.?) ?\d{1,6})?",
        hints=r"phone|fax|mobil|cell|(^|[^a-z])tel",
        personal=True,
    ),
    SemanticType("Web URL", pattern=f"(?i:https?){_PLACE}", hints="url|link|web|site"),
    SemanticType("FTP URL", pattern=f"(?i:s?ftps?){_PLACE}", hints="url|ftp"),
    SemanticType("HDFS URL", pattern=r"(?i:(?:web)?hdfs)://\S+", hints="url|path"),
    SemanticType("File URL", pattern=r"(?i:file):/\S+", hints="url|path"),
    SemanticType("Mailto URL", pattern=rf"(?i:mailto):{_EMAIL}(?:\?\S*)?", hints="url|mail", personal=True),
    SemanticType("Data URL", pattern=r"(?i:data):[^,\s]*,\S*", hints="url"),
    SemanticType(
        "URL", members=("Web URL", "FTP URL", "HDFS URL", "File URL", "Mailto URL", "Data URL"), hints="url|link"
    ),
    SemanticType("IPv4 address", pattern=rf"(?:{_OCTET}\.){{3}}{_OCTET}", hints=r"ip|addr|host"),
    SemanticType("IPv6 address", pattern=r"[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+", checker="ipv6", hints=r"ip|addr|host"),
    SemanticType("IP address", members=("IPv4 address", "IPv6 address"), hints=r"ip|addr|host"),
    SemanticType("MAC address", pattern=r"[0-9A-Fa-f]{2}(?:[:-][0-9A-Fa-f]{2}){5}", hints="mac"),
    SemanticType("UUID", pattern=r"\{?[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}\}?", hints="[ug]uid"),
    SemanticType("IBAN", pattern=r"[A-Za-z]{2}\d\d[A-Za-z0-9 ]{11,38}", checker="iban", hints="iban", personal=True),
    _hinted("BIC", pattern=r"[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?", checker="bic", hints="bic$|^bic|swift"),
    SemanticType("Card number", pattern=r"[2-6](?:[ -]?\d){12,18}", checker="luhn", hints="card|pan$", personal=True),
    _hinted("ISBN", pattern=r"[\dXx -]{10,17}", checker="isbn", hints="isbn"),
    _hinted("EAN barcode", pattern=r"\d{8}|\d{12,14}", checker="ean", hints=r"(^|[^a-z])(ean|gtin|upc)|barcode"),
    _hinted(
        "US Social Security number", pattern=r"\d{3}-?\d\d-?\d{4}", checker="us.ssn", hints="ssn|social", personal=True
    ),
    SemanticType("Country name", checker="country names", ignore_case=True, validates=False, hints=_COUNTRY),
    _hinted("Country code (2 letters)", checker="alpha_2", hints=_COUNTRY),
    _hinted("Country code (3 letters)", checker="alpha_3", hints=_COUNTRY),
    _hinted(
        "Country",
        members=("Country name", "Country code (2 letters)", "Country code (3 letters)"),
        hints=_COUNTRY,
        validates=False,
    ),
    _hinted("Currency code", checker="currencies", hints="curr|ccy|währung|devise"),
    _hinted("US state code", checker="state codes", hints=_STATE),
    SemanticType("US state name", checker="state names", ignore_case=True, hints=_STATE),
    _hinted("US state", members=("US state code", "US state name"), hints=_STATE),
    _hinted("US ZIP code", pattern=r"\d{5}(?:-\d{4})?", hints="zip"),
    _hinted("Five-digit postal code", pattern=r"\d{5}", hints=_POSTAL),
    SemanticType("UK postcode", pattern=r"[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}", hints=_POSTAL),
    SemanticType("Canadian postal code", pattern=r"[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d", hints=_POSTAL),
    _hinted("Dutch postcode", pattern=r"[1-9]\d{3} ?[A-Z]{2}", hints=_POSTAL),
    SemanticType("Colour code", pattern=r"#(?:[0-9A-Fa-f]{3}){1,2}", hints="colou?r"),
)


@cache
def code_list(name: str) -> tuple[str, ...]:
    import pycountry

    if name == "country names":
        fields = ("name", "official_name", "common_name")
        return tuple(getattr(c, field) for c in pycountry.countries for field in fields if hasattr(c, field))
    if name == "currencies":
        return tuple(currency.alpha_3 for currency in pycountry.currencies)
    if name.startswith("state"):
        states = pycountry.subdivisions.get(country_code="US") or ()
        return tuple(state.code[3:] if name == "state codes" else state.name for state in states)
    return tuple(getattr(country, name) for country in pycountry.countries)


def _is_ipv6(text: str) -> bool:
    try:
        return ipaddress.IPv6Address(text) is not None
    except ValueError:
        return False


def checksum(name: str) -> Callable[[str], bool]:
    if name == "ipv6":
        return _is_ipv6
    is_valid = import_module(f"stdnum.{name}").is_valid
    return lambda text: bool(is_valid(text.replace(" ", "").replace("-", "")))
