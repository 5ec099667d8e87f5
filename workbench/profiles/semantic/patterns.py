"""The longer patterns of the built-in types. Those called PLAINLY_… are for Python's `re`, and the others for RE2."""

_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
EMAIL = rf"[\pL\w!#$%&'*+/=?^`{{|}}~-]+(?:\.[\pL\w!#$%&'*+/=?^`{{|}}~-]+)*@(?:{_LABEL}\.)+[A-Za-z]{{2,}}"
MAILTO = rf"(?i:mailto):{EMAIL}(?:\?\S*)?"
PLACE = r"://[^\s/?#]+(?:[/?#]\S*)?"
IPV4 = rf"(?:{_OCTET}\.){{3}}{_OCTET}"
UUID = r"\{?[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}\}?"
IBAN = r"[A-Za-z]{2}\d\d[A-Za-z0-9 ]{11,38}"
NINO = r"[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]"

PHONE = r"\+? ?(?:[ ()./-]{0,3}\d){7,15}(?: ?(?:x|ext\.?) ?\d{1,6})?"
_DIGIT = r"(?:[ ()\[\]./\x{a0}\x{202f}\x{2010}-\x{2014}-]{0,4}\d)"
# A prefix for calls abroad, or a bracketed 0, comes on top of the 15 digits that a number may have.
_DIALLED = rf"(?:\(?(?:\+|00|011) ?{_DIGIT}{{7,16}}|{_DIGIT}{{7,15}})\)?"
_EXTENSION = r"(?:,? ?\(?(?i:x|ext\.?|extn\.?|extension|#|poste|dw\.?|;ext=):? ?\d{1,6}\)?)?"
_SPELLED = r"(?:\+?1[ .-])?\(?8\d\d\)?[ .-][A-Z\d][A-Z\d-]{6,9}"  # as in 1-800-FLOWERS
ANY_PHONE = rf"{PHONE}|(?i:tel:)?{_DIALLED}{_EXTENSION}(?: ?[,;/] ?{_DIALLED})?|{_SPELLED}"
PLAINLY_A_PHONE = r"(?m)^(?:\+\d{1,3}[ (-][\d ()-]{7}|\+\d{10,14}$|\(\d{2,5}\) ?\d{3}|\d{3}[-.]\d{3}[-.]\d{4}\b)"

# Letters are given as "anything but", since RE2 takes long to compile \pL.
NAME = r"""[^\d\s!-/:-@\[-`{-~][^\d!#-&*+:-@\[-`{-~]*"""
ADDRESS = r"[^@:]*[^\d\s!-@]{2}[^@:]*"
_STREET_BEFORE = "rue|avenue|boulevard|bd|place|chemin|allée|impasse|quai|calle|avenida|av|avda|paseo|plaza|rua|via"
_STREET_AFTER = (
    "street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|court|ct|place|pl|parkway|pkwy|highway|hwy|"
    "terrace|circle|square|close|crescent|gardens|trail"
)
_STREET_ENDING = r"stra(?:ss|ß)e|str\.|weg|platz|allee|gasse|straat|laan|gracht|plein|kade|gatan|vägen|veien|vej|katu"
PLAINLY_A_STREET = (
    rf"(?i)^\d[\w/-]{{0,7}},? (?:(?:\S+ ){{1,4}}(?:{_STREET_AFTER})\b|(?:bis )?(?:{_STREET_BEFORE})\b)"
    rf"|^(?:{_STREET_BEFORE})\.? \D{{3,40}}\d|(?:{_STREET_ENDING}) \d|^p\.? ?o\.? box \d"
)
GENDERS = (
    "m", "f", "w", "d", "h", "v", "x", "u", "o", "male", "female", "man", "woman", "non-binary", "nonbinary", "other",
    "prefer not to say", "männlich", "weiblich", "divers", "homme", "femme", "masculin", "féminin", "hombre", "mujer",
    "masculino", "femenino", "vrouw",
)  # fmt: skip

ZIP = r"\d{5}(?:-\d{4})?"
UK_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}"
CANADIAN_POSTCODE = r"[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d"
DUTCH_POSTCODE = r"[1-9]\d{3} ?[A-Z]{2}"
# Other countries' digits, and the first half of a British or Canadian code. A damaged code may look the same.
BARE_POSTCODE = r"\d{3,4}|\d{6,7}|[A-Z]{1,2}\d[A-Z\d]?"
ANY_POSTCODE = "|".join(
    (
        BARE_POSTCODE,
        r"\d{5}(?:[ -]?\d{4})?",
        UK_POSTCODE.replace(" ", " ?"),
        CANADIAN_POSTCODE,
        DUTCH_POSTCODE,
        r"\d{5}-\d{3}|\d{4}-\d{3}|\d{3}-\d{3,4}|\d\d-\d{3}",  # Brazil, Portugal, Japan, Poland
        r"(?:[A-Z]{1,2}-)?\d{3} \d{2,3}",  # Sweden, Czechia, Greece, India
        r"[A-Z]{1,3}[ -]\d{3,5}|[A-Z]{2}\d{3,5}|[A-Z]{2}\d-\d{4}",  # with the country in front
        r"[A-Z]\d[\dW] ?[A-Z][A-Z\d]{3}|[A-Z]\d{4}[A-Z]{3}",  # Ireland, Argentina
        r"\d{5} (?i:cedex)(?: \d\d?)?",
    )
)

_FRACTION = r"(?:[.,]\d+)?"
_TINY = r"\d(?:\.\d+)?[eE]-\d+|\.\d+"
_MINUTES = r"""(?: ?°(?: ?[0-5]?\d(?:\.\d+)?['′](?: ?[0-5]?\d(?:\.\d+)?["″])?)?)?"""
LATITUDE = rf"[-+]?(?:90(?:[.,]0+)?|[0-8]?\d{_FRACTION}|{_TINY}){_MINUTES}(?: ?[NS])?"
LONGITUDE = rf"[-+]?(?:180(?:[.,]0+)?|(?:1[0-7]|0?\d)?\d{_FRACTION}|{_TINY}){_MINUTES}(?: ?[EW])?"
_TO_90 = r"[-+]?(?:90(?:\.0+)?|[0-8]?\d(?:\.\d+)?)"
_TO_180 = r"[-+]?(?:180(?:\.0+)?|(?:1[0-7]|\d)?\d(?:\.\d+)?)"
_BETWEEN = "(?:, |; ?| )"  # a bare comma may be a decimal one
COORDINATES = (
    rf"(?:POINT ?)?[(\[]?(?:{_TO_90}{_BETWEEN}{_TO_180}|{_TO_180}{_BETWEEN}{_TO_90}"
    r"|-?1?\d?\d\.\d+,-?1?\d?\d\.\d+)[)\]]?"
)
OFFSET = r"(?:UTC|GMT)? ?[-+](?:0?\d|1[0-4])(?::?[0-5]\d)?|[A-Z]{1,4}T|Z|MSK|(?:[A-Z][\w.]* )+Time(?: \(.*\))?"
