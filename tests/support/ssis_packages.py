"""SSIS packages for tests, in the formats of 2008 and of later versions."""

from helpers import make_sqlite

LOGIN = "Data Source=127.0.0.1,{port};Initial Catalog=Shop;"
SECRET = "hunter2;x"


def column(name, tag="Column", more=""):
    return f'<{tag} IsWildCard="true"/>' if name == "*" else f'<{tag} IsWildCard="false" ColumnName="{name}" {more}/>'


def request(kind, body, table="Orders", connection="{A}"):
    place = f'<DataSourceID>{connection}</DataSourceID><Table Schema="dbo" Table="{table}"/>'
    return f'<{kind}ProfileRequest ID="{kind}Req">{place}{body}</{kind}ProfileRequest>'


def nulls(name="*", **where):
    return request("ColumnNullRatio", column(name), **where)


def document(*requests):
    root = '<DataProfile xmlns="http://schemas.microsoft.com/sqlserver/2008/DataDebugger/">'
    content = f"<DataProfileInput><Timeout>30</Timeout><Requests>{''.join(requests)}</Requests></DataProfileInput>"
    return f'<?xml version="1.0" encoding="utf-16"?>{root}{content}</DataProfile>'


class Writer:
    def __init__(self, year=2012):
        self.is_old = year == 2008

    def element(self, tag, content="", **properties):
        if self.is_old:
            own = "".join(f'<DTS:Property DTS:Name="{name}">{text}</DTS:Property>' for name, text in properties.items())
            return f"<DTS:{tag}>{own}{content}</DTS:{tag}>"
        own = "".join(f' DTS:{name}="{text}"' for name, text in properties.items())
        return f"<DTS:{tag}{own}>{content}</DTS:{tag}>"

    def group(self, tag, *parts):
        return "".join(parts) if self.is_old else f"<DTS:{tag}>{''.join(parts)}</DTS:{tag}>"

    def manager(self, text, identifier="{A}"):
        inner = self.element("ConnectionManager", ConnectionString=text.replace('"', "&quot;"))
        data = f"<DTS:ObjectData>{inner}</DTS:ObjectData>"
        return self.element("ConnectionManager", data, DTSID=identifier, ObjectName=f"Shop {identifier}")

    def variable(self, name, text):
        value = f"<DTS:VariableValue><![CDATA[{text}]]></DTS:VariableValue>"
        return self.group("Variables", self.element("Variable", value, Namespace="User", ObjectName=name))

    def task(self, name, *requests, expression=""):
        saved = f"<ProfileInput><![CDATA[{document(*requests)}]]></ProfileInput>"
        computed = f'<DTS:PropertyExpression DTS:Name="ProfileInputXml">{expression}</DTS:PropertyExpression>'
        data = f"<DTS:ObjectData><DataProfilingTaskData>{saved}</DataProfilingTaskData></DTS:ObjectData>"
        return self.element("Executable", (expression and computed) + data, ObjectName=name)

    def container(self, name, *tasks, disabled=False):
        state = ("0", "-1") if self.is_old else ("False", "True")
        return self.element("Executable", self.group("Executables", *tasks), ObjectName=name, Disabled=state[disabled])

    def save(self, path, *tasks, managers=(), variables=""):
        content = self.group("ConnectionManagers", *managers) + variables + self.group("Executables", *tasks)
        return self.save_root(path, self.element("Executable", content, ObjectName="Package"))

    @staticmethod
    def save_root(path, root):
        tag = root.partition(">")[0].split()[0]
        path.write_text(root.replace(tag, f'{tag} xmlns:DTS="www.microsoft.com/SqlServer/Dts"', 1), "utf-8-sig")
        return path


def shop(folder):
    """Its names are in lower case, and it has no schema dbo."""
    orders = [(1, " a", 1), (2, None, 1), (3, "b", 9)]
    make_sqlite(folder / "shop.db", "id INTEGER, note TEXT, customer INTEGER", orders, "orders")
    return make_sqlite(folder / "shop.db", "id INTEGER, name TEXT", [(1, "Ann"), (2, None)], "customers")
