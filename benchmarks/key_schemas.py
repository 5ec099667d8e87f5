"""Small databases with known foreign keys and none declared, in common styles of naming.

A table is written `name rows: columns`. Its first column is its key unless it says otherwise. A column is:

    name            a running number if it comes first, and else a text
    name>table      a foreign key; with ? after it a third are NULL, with ! a few are orphans, and with = it is unique
    name:9          whole numbers from 1 to 9 that refer to nothing
    name:code       unique codes of letters
"""

import random
import sqlite3
import string
from contextlib import closing
from pathlib import Path

DEVELOPMENT = {
    "rails": """
        users 300: id email role:3 sign_in_count:40 age:80 invited_by>users?
        categories 12: id name parent_id>categories? position:12
        companies 40: id name size:5 owner_id>users
        addresses 350: id user_id>users floor:12 street_number:200
        products 150: id name category_id>categories company_id>companies stock:150 rating:5
        order_statuses 5: id name
        orders 900: id user_id>users! status_id>order_statuses billing_address_id>addresses created_by>users priority:5
        line_items 2500: id order_id>orders product_id>products! quantity:12 line_number:6
        profiles 120: id user_id>users= theme:3 num_orders:30
        comments 400: id author_id>users product_id>products parent_comment_id>comments? likes:40 external_id:90000""",
    "tpch": """
        region 5: r_regionkey r_name
        nation 25: n_nationkey n_name n_regionkey>region
        supplier 100: s_suppkey s_name s_nationkey>nation
        customer 600: c_custkey c_name c_nationkey>nation
        part 400: p_partkey p_name p_size:50
        partsupp 1600: ps_partkey>part ps_suppkey>supplier ps_availqty:9999
        orders 1500: o_orderkey o_custkey>customer o_shippriority:2 o_clerk
        lineitem 5000: l_orderkey>orders l_partkey>part l_suppkey>supplier l_linenumber:7 l_quantity:50""",
    "access": """
        tblCustomers 90: CustID Name CreditLevel:5 RepID>tblEmployees
        tblDepartments 6: ID Name Floor:6
        tblEmployees 25: EmpID Name DeptID>tblDepartments MgrID>tblEmployees? Grade:6
        tblProducts 70: ProdID Name UnitsInStock:70
        tblOrders 500: OrderID CustID>tblCustomers! EmpID>tblEmployees Terms:3
        tblOrderDetails 1400: DetailID OrderID>tblOrders ProdID>tblProducts Qty:25""",
    "northwind": """
        Categories 8: CategoryID CategoryName
        Suppliers 29: SupplierID CompanyName
        Shippers 3: ShipperID CompanyName
        Customers 91: CustomerID:code CompanyName
        Employees 9: EmployeeID LastName ReportsTo>Employees? Extension:5000
        Region 4: RegionID RegionDescription
        Territories 53: TerritoryID:code RegionID>Region
        EmployeeTerritories 49: EmployeeID>Employees TerritoryID>Territories=
        Products 77: ProductID SupplierID>Suppliers CategoryID>Categories UnitsInStock:125 ReorderLevel:29
        Orders 830: OrderID CustomerID>Customers EmployeeID>Employees ship_via>Shippers ShipName
        Order_Details 2155: OrderID>Orders ProductID>Products Quantity:77""",
    "sakila": """
        country 109: country_id country
        city 600: city_id city country_id>country
        address 603: address_id address city_id>city
        language 6: language_id name
        actor 200: actor_id first_name
        film 1000: film_id title language_id>language original_language_id>language? rental_duration:6 length:185
        film_actor 3000: actor_id>actor film_id>film
        store 2: store_id manager_staff_id>staff= address_id>address=
        staff 2: staff_id address_id>address= store_id>store= active:1
        customer 599: customer_id store_id>store address_id>address= active:2
        inventory 2000: inventory_id film_id>film store_id>store
        rental 4000: rental_id inventory_id>inventory customer_id>customer staff_id>staff
        payment 3900: payment_id customer_id>customer staff_id>staff rental_id>rental= amount:11""",
    "employees": """
        employees 400: emp_no name
        departments 9: dept_no:code dept_name
        dept_emp 400: emp_no>employees= dept_no>departments
        dept_manager 24: emp_no>employees= dept_no>departments
        salaries 1500: emp_no>employees salary:90000""",
    "subtypes": """
        party 2000: partyid kind:3
        staff 150: partyid>party= grade:9 managerid>staff?
        carrier 40: partyid>party= fleetsize:40
        driver 30: partyid>staff= points:12
        staffreview 400: partyid>staff score:5
        currency 30: iso:code name
        country 60: code:code name currency>currency
        airport 90: iata:code countrycode>country runways:4
        trip 900: tripid carrierid>carrier driverid>driver origin>airport destination>airport! paidin>currency""",
}
# These were not run until the rules were finished. Do not adjust the rules to them.
UNTUNED = {
    "clinic": """
        WARD 14: WARD_NO WARD_NAME BEDS:30 HEAD_NURSE_NO>NURSE=
        NURSE 80: NURSE_NO NAME WARD_NO>WARD SHIFT:3
        DOCTORS 45: ID NAME SPECIALTY_CD>SPECIALTIES SUPERVISOR>DOCTORS? YEARS:40
        SPECIALTIES 11: CD:code LABEL
        PATIENT_MASTER 700: PAT_ID NAME GP_ID>DOCTORS? BIRTH_MONTH:12 INSURER>INSURERS?
        INSURERS 9: ID NAME TIER:3
        ICD 120: ICD_CODE:code TITLE
        ADMISSION 1500: ADM_ID PAT_ID>PATIENT_MASTER! WARD_NO>WARD ADMITTED_BY>DOCTORS DIAGNOSIS>ICD BED_NO:30
        DISCHARGE 1100: ADM_ID>ADMISSION= OUTCOME:4 SIGNED_BY>DOCTORS
        DRUGS 200: ID NAME STRENGTH:500
        PRESCRIPTION 3000: RX_ID FK_ADMISSION>ADMISSION ID_DRUG>DRUGS PRESCRIBER_ID>DOCTORS DOSES:4 REFILLS:9""",
    "warehouse": """
        DimDate 730: DateKey DayOfMonth:31 MonthNumber:12 Quarter:4
        DimGeography 80: GeographyKey City
        DimCustomer 900: CustomerKey GeographyKey>DimGeography TotalChildren:5 CarsOwned:4
        DimPromotion 16: PromotionKey MinQty:16
        DimItem 300: ItemKey ItemCode:code SafetyStock:300 BrandKey>DimBrand
        DimBrand 22: BrandKey Name
        DimAccount 60: AccountKey ParentAccountKey>DimAccount? Sign:2
        FactSales 4000: OrderDateKey>DimDate ShipDateKey>DimDate? BuyerKey>DimCustomer ItemKey>DimItem! Revision:3
        FactOffers 700: PromoKey>DimPromotion SKU>DimItem Discount:22
        FactLedger 1200: DateKey>DimDate AcctKey>DimAccount Period:12""",
}


def build(path: Path, schema: str, copies: int = 1, seed: int = 1) -> set[tuple[str, str]]:
    """Writes an SQLite file, and gives its true keys as `relate` spells them. Copies have numbered tables."""
    dice = random.Random(seed)
    truth = set()
    with closing(sqlite3.connect(path)) as database:
        for copy in range(copies):
            ending = f"_{copy}" if copies > 1 else ""
            tables, keys = _tables(schema, dice)
            truth |= {(f"{a}{ending}.{b}", f"{c}{ending}.{d}") for a, b, c, d in keys}
            for name, columns in tables.items():
                kinds = {
                    own: "TEXT" if any(isinstance(value, str) for value in values) else "INTEGER"
                    for own, values in columns.items()
                }
                database.execute(f'CREATE TABLE "{name}{ending}" ({", ".join(f"[{n}] {k}" for n, k in kinds.items())})')
                marks = ", ".join("?" * len(columns))
                rows = zip(*columns.values(), strict=True)
                database.executemany(f'INSERT INTO "{name}{ending}" VALUES ({marks})', rows)
        database.commit()
    return truth


def _tables(schema: str, dice: random.Random) -> tuple[dict, list]:
    specs = {}
    for line in schema.strip().splitlines():
        name, rows, *columns = line.split()
        specs[name] = int(rows.rstrip(":")), columns
    made = {}
    keys = []

    def name_of(spec: str) -> str:
        return spec.partition(">")[0].partition(":")[0]

    def values(table: str, position: int) -> list:
        if (table, position) not in made:
            made[table, position] = make(table, position)
        return made[table, position]

    def make(table: str, position: int) -> list:
        rows, spec = specs[table][0], specs[table][1][position]
        if spec.endswith(":code"):
            codes = dict.fromkeys("".join(dice.choices(string.ascii_uppercase, k=4)) for _ in range(2 * rows))
            return list(codes)[:rows]
        if ":" in spec:
            return [dice.randint(1, int(spec.partition(":")[2])) for _ in range(rows)]
        if ">" not in spec:
            return [f"{table} {spec} {dice.randrange(3 * rows)}" if position else n + 1 for n in range(rows)]
        parent = spec.partition(">")[2].rstrip("?!=")
        keys.append((table, name_of(spec), parent, name_of(specs[parent][1][0])))
        pool = values(parent, 0)
        drawn = dice.sample(pool, rows) if "=" in spec else dice.choices(pool, k=rows)
        if "!" in spec:
            drawn[: rows // 50] = [pool[0] + ("?" if isinstance(pool[0], str) else 10**5)] * (rows // 50)
        return [None if "?" in spec and not n % 3 else value for n, value in enumerate(drawn)]

    tables = {t: {name_of(own): values(t, at) for at, own in enumerate(specs[t][1])} for t in specs}
    return tables, keys
