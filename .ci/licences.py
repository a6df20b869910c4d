"""Fails unless every Rust dependency can be had under licences that ask no more of users than ours."""

import json
import subprocess
import sys

from license_expression import LicenseExpression, Licensing  # type: ignore[import-untyped]

ALLOWED = {
    "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT", "Unicode-3.0", "WTFPL", "Zlib",
    # Root certificates, and fonts.
    "CDLA-Permissive-2.0", "OFL-1.1", "Ubuntu-font-1.0",
    # It binds only changes to the dependency's own files, and we make none.
    "MPL-2.0",
    "MPL-2.0+",
}
licensing = Licensing()


def is_allowed(expression: LicenseExpression) -> bool:
    if isinstance(expression, licensing.OR):
        return any(map(is_allowed, expression.args))
    if isinstance(expression, licensing.AND):
        return all(map(is_allowed, expression.args))
    return str(expression) in ALLOWED


metadata = subprocess.check_output(["cargo", "metadata", "--locked", "--quiet", "--format-version=1"])
packages = json.loads(metadata)["packages"]
refused = []
for package in packages:
    # Older crates write "MIT/Apache-2.0".
    licence = (package["license"] or "unstated").replace("/", " OR ")
    if not is_allowed(licensing.parse(licence)):
        refused.append(f"{package['name']} {package['version']}: {licence}")
if refused:
    sys.exit("These licences are not listed in .ci/licences.py:\n" + "\n".join(refused))
print(f"The licences of {len(packages)} packages are allowed.")
