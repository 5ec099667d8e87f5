"""Microsoft's own parser of T-SQL, ScriptDom. It checks syntax, but no names or types. .NET runs in a process apart."""

import json
import os
import subprocess
import sys
from pathlib import Path


def syntax_errors(folder, statements):
    """`folder` is one that .ci/fetch-tsql-parser has filled."""
    settings = {
        "DOTNET_ROOT": str(Path(folder, "dotnet/lib/dotnet")),
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_EnableDiagnostics": "0",
    }
    sent = json.dumps(list(dict.fromkeys(statements)))
    command = [sys.executable, __file__, folder]
    return json.loads(subprocess.check_output(command, input=sent, text=True, env=os.environ | settings, timeout=200))


def _parse(folder, statements):
    import pythonnet

    pythonnet.load("coreclr")
    import clr

    clr.AddReference(str(Path(folder, "Microsoft.SqlServer.TransactSql.ScriptDom.dll").resolve()))
    from Microsoft.SqlServer.TransactSql.ScriptDom import TSql140Parser  # SQL Server 2017
    from System.IO import StringReader

    for statement in statements:
        _, errors = TSql140Parser(True).Parse(StringReader(statement), None)
        yield from (f"{error.Message} (line {error.Line}) in {statement}" for error in errors)


if __name__ == "__main__":
    json.dump(list(_parse(sys.argv[1], json.load(sys.stdin))), sys.stdout)
