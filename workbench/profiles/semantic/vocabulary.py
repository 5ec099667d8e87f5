"""Words in column names that tell of personal data, in English, German, French, Spanish and Dutch.

They are in lower case and without accents. A hyphen joins the words of a phrase.
"""

from enum import Enum, auto


class Subject(Enum):
    """What a personal column holds."""

    FIRST_NAME = auto()
    LAST_NAME = auto()
    FULL_NAME = auto()
    ADDRESS = auto()
    GENDER = auto()
    BIRTH = auto()
    PAY = auto()
    NUMBER = auto()  # of a phone, a card or a document
    TEXT = auto()  # any other, such as an e-mail address or a password


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("-", " ") for word in text.split())


PHRASES = {
    Subject.FIRST_NAME: _words("""
        first-name given-name middle-name christian-name preferred-name nick-name name-first name-given name-middle
        forename fname first-nm vorname prenom primer-nombre segundo-nombre nombre-de-pila voornaam voornamen roepnaam
        voorletters
    """),
    Subject.LAST_NAME: _words("""
        last-name family-name maiden-name birth-name name-last name-family surname lname last-nm nachname familienname
        geburtsname nom-de-famille nom-famille nom-de-naissance apellido apellidos achternaam familienaam
        jeune-fille
    """),
    Subject.FULL_NAME: _words("""
        full-name real-name nom-complet nombre-completo volledige-naam next-of-kin card-holder policy-holder
    """),
    Subject.ADDRESS: _words("""
        address addr street adresse anschrift strasse rue direccion domicilio calle adres straat straatnaam
    """),
    Subject.GENDER: _words("gender sex geschlecht sexe sexo geslacht"),
    Subject.BIRTH: _words("""
        birth-date birth-day birth-dt birth-year birth-place date-of-birth year-of-birth place-of-birth date-birth dob
        born geburtsdatum geburtstag geburtsort geburtsjahr naissance nacimiento geboortedatum geboorteplaats geb-datum
    """),
    Subject.PAY: _words("""
        salary wage base-pay gross-pay net-pay bonus compensation total-comp gehalt salaire salario sueldo salaris
    """),
    Subject.NUMBER: _words("""
        phone telephone tel mobile mob cell-phone fax msisdn telefon handy mobil telefono movil celular telefoon mobiel
        card-number card-no card-num cc-number cc-num credit-card debit-card cvv cvc kreditkarte kreditkarten-nummer
        carte-bancaire numero-de-carte numero-carte tarjeta iban bank-account acct-no konto-nummer rekening-nummer
        ssn social-security national-id national-identification national-identity national-insurance social-insurance
        ni-number ni-no ni-num
        nino tax-id taxpayer-id id-card passport passport-id drivers-license drivers-licence driver-license
        driver-licence driver-s-license driving-licence nhs-number nhs-no medical-record mrn steuer-id steuer-nummer
        ausweis reisepass sozialversicherungs-nummer securite-sociale passeport dni nif pasaporte seguridad-social
        bsn burgerservicenummer paspoort cpf pesel personnummer aadhaar codice-fiscale house-number house-no
        haus-nummer huis-nummer
    """),
    Subject.TEXT: _words("""
        email e-mail mail courriel correo password passwd pwd passwort kennwort mot-de-passe contrasena wachtwoord
        user-name login login-id login-name screen-name benutzer-name gebruikersnaam middle-initial marital-status
        familienstand estado-civil ethnicity religion sexual-orientation client-ip user-ip customer-ip visitor-ip
        last-ip login-ip signup-ip registration-ip remote-ip remote-addr
        licence-plate license-plate diagnosis medication disability
    """),
}

# "Name" alone says nothing: it takes one of the PEOPLE beside it, or as the name of its table.
NAME = _words("name names nm nom nombre naam")
PEOPLE = _words("""
    person people individual customer cust client employee emp staff worker user member patient student pupil teacher
    contact owner driver passenger guest author reviewer manager supervisor agent rep salesperson applicant candidate
    recipient sender buyer holder cardholder beneficiary spouse guardian mother father doctor
    physician nurse player actor donor voter tenant resident subscriber attendee participant assignee officer
    technician instructor borrower visitor volunteer inspector approver
    kunde kunden mitarbeiter ansprechpartner kontakt patienten fahrer personen inhaber
    personne employe salarie utilisateur conducteur cliente empleado persona paciente usuario contacto conductor
    klant klanten medewerker persoon contactpersoon werknemer
""")

# These may follow a phrase without changing what the column holds, unlike "type", "id" or "verified".
QUALIFIERS = PEOPLE | _words("""
    number num no nr nbr nummer numero line text txt value raw clean full hash hashed salt encrypted masked
    address addr adresse adres home work office business private personal primary secondary main alt alternate
    other old new current previous billing shipping delivery mailing day evening mobile cell amount annual monthly
    usd eur gbp identity one two de du del of the electronico paterno materno livraison facturation postale portable
    fixe privat envio last digits
""")

# Before a phrase, these make it a flag or a figure about many rows.
COUNTING = _words("""
    has have is was can use uses allow allows accept accepts wants send show hide same valid invalid verified missing
    opt whether if n count total sum avg average mean median min max minimum maximum pct percent type kind length
""")

# What has an address, or a full name, without being a person.
THINGS = _words("""
    ip ipv mac web url server host network memory wallet contract base product item article company organization
    organisation business brand model file folder table column measure city town county country state region district
    school store shop hospital team airport station place category project event venue street
""")

# Only for splitting names that are run together.
OTHER_WORDS = _words("""
    id code cd key date time flag status abbr abbrev from to bill ship dest destination origin source target
    promotion info list group site page home image photo service order sales vendor supplier location area
    pickup dropoff start end geo gps liefer rechnungs firmen produkt
    microphone headphone headphones earphone smartphone iphone saxophone
""")

# These are found even between unknown letters, as in "xyzemail".
UNMISTAKABLE = _words("""
    email address adresse firstname lastname surname password passport phone telefon birthdate salary strasse postcode
    postalcode zipcode country currency province latitude longitude timezone barcode isbn uuid colour
""")
