"""The lists and checksums behind built-in types. pycountry and python-stdnum load only when one is needed."""

import ipaddress
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from workbench.profiles.semantic.accents import without_accents

# pycountry has only the currencies of today.
_FORMER_CURRENCIES = """
    ADP AFA ANG AON AOR ARA ARP ATS AZM BEF BGL BGN BRC BRE BRN BRR BYB BYR CSD CSK CUC CYP DDM DEM ECS EEK ESP FIM FRF
    GHC GRD GWP HRD HRK IEP ILP ITL LTL LUF LVL MGF MRO MTL MXP MZM NLG PEI PLZ PTE ROL RUR SDD SDP SIT SKK SLL SRG STD
    SUR TJR TMM TPE TRL UAK VEB VEF XEU XFO XFU YDD YUD YUM YUN ZMK ZRN ZRZ ZWD ZWL ZWN ZWR
"""
_CUSTOMARY_CURRENCIES = "CNH RMB NTD NIS GBX GGP IMP JEP BTC XBT ETH"
_CUSTOMARY_COUNTRIES = {
    "alpha_2": "UK EL EU XK XI AC TA IC EA",
    "alpha_3": "XKX XKK KOS ROM UAE ENG SCO WAL NIR GER NED SUI DEN POR GRE CRO BUL RSA",
}
# With the codes of every country, most pairs of letters would be valid, and typing errors would pass.
_COUNTRIES_THAT_WRITE_CODES = ("US", "CA", "AU", "MX", "BR", "DE", "IN")
_OTHER_REGION_CODES = "AA AE AP FM MH PW NF PQ LB YK PEI ENG SCT WLS NIR NRW CDMX"
_OTHER_REGION_NAMES = (
    "Bavaria", "Hesse", "Saxony", "Lower Saxony", "Saxony-Anhalt", "Thuringia", "North Rhine-Westphalia", "Wales",
    "Rhineland-Palatinate", "Catalonia", "Andalusia", "Basque Country", "Tuscany", "Lombardy", "Piedmont", "Sicily",
    "Sardinia", "Brittany", "Normandy", "Flanders", "Wallonia", "North Holland", "South Holland", "Tyrol", "Vienna",
    "Geneva", "Newfoundland", "Mexico City", "Beijing", "Shanghai", "Guangdong", "Moscow", "Québec",
)  # fmt: skip


@cache
def code_list(name: str) -> tuple[str, ...]:
    if name == "time zones":
        from zoneinfo import available_timezones

        return tuple(sorted(available_timezones() - {"localtime", "Factory"}))
    import pycountry

    if name == "country names":
        fields = ("name", "official_name", "common_name")
        return tuple(getattr(c, field) for c in pycountry.countries for field in fields if hasattr(c, field))
    if name == "currencies":
        return tuple(currency.alpha_3 for currency in pycountry.currencies)
    if name == "any currencies":
        return (*code_list("currencies"), *_FORMER_CURRENCIES.split(), *_CUSTOMARY_CURRENCIES.split())
    if name == "regions":
        return tuple(_regions())
    if name.startswith("state"):
        states = pycountry.subdivisions.get(country_code="US") or ()
        return tuple(state.code[3:] if name == "state codes" else state.name for state in states)
    if name.startswith("any "):
        field = name.removeprefix("any ")
        former = (getattr(country, field) for country in pycountry.historic_countries)
        return (*code_list(field), *former, *_CUSTOMARY_COUNTRIES[field].split())
    return tuple(getattr(country, name) for country in pycountry.countries)


def _regions() -> Iterable[str]:
    """The names of all the world's states and provinces, and the codes of those that addresses usually have."""
    import pycountry

    yield from _OTHER_REGION_CODES.split()
    codes = region_codes()
    yield from (code for country in _COUNTRIES_THAT_WRITE_CODES for code in codes[country])
    for name in (*(region.name.partition(" [")[0] for region in pycountry.subdivisions), *_OTHER_REGION_NAMES):
        for spelling in {name, without_accents(name)}:
            yield from (spelling, spelling.upper(), spelling.lower())


@cache
def region_codes() -> dict[str, set[str]]:
    """The codes of each country's states or provinces."""
    import pycountry

    codes: dict[str, set[str]] = {}
    for region in pycountry.subdivisions:
        country, _, code = region.code.partition("-")
        codes.setdefault(country, set()).add(code)
    return codes


def _is_ipv6(text: str) -> bool:
    try:
        return ipaddress.IPv6Address(text) is not None
    except ValueError:
        return False


def checksum(name: str) -> Callable[[str], bool]:
    if name == "ipv6":
        return _is_ipv6
    module = import_module(f"stdnum.{name}")
    keeps_hyphen = name in ("fi.hetu", "se.personnummer")  # in which it tells the century

    def is_valid(text: str) -> bool:
        try:
            return bool(module.is_valid(text if keeps_hyphen else text.replace(" ", "").replace("-", "")))
        except (LookupError, ValueError):  # stdnum raises for some numbers, such as one from an unlisted county
            return False

    return is_valid
