"""The currencies in which Strasbourg has made awards, by their ISO codes."""

import re

# Where a unit has several countries, the first is meant unless the ruling has named another.
CURRENCIES = {
    "EUR": "euros?|€",
    "GBP": "(?:pounds? )?sterling|£|(?:British )?pounds?",
    "USD": r"(?:US |United States |American )?dollars?|US\$|\$",
    "FRF": "(?:French )?francs?|FF",
    "BEF": "(?:Belgian )?francs?|BF|FB",
    "CHF": "(?:Swiss )?francs?|SF",
    "LUF": "(?:Luxembourg )?francs?",
    "ITL": "(?:Italian )?lir[ea]s?",
    "TRL": "(?:Turkish )?lir[ea]s?",
    "TRY": "new Turkish liras?",
    "MTL": "(?:Maltese )?lir[aie]s?",
    "IEP": "(?:Irish )?pounds?|IR ?£",
    "CYP": "(?:Cypriot |Cyprus )?pounds?",
    "DEM": "(?:German |Deutsche? ?)?marks?|DM",
    "FIM": "(?:Finnish )?mark(?:s|kas?)?",
    "ATS": "(?:Austrian )?sc?hillings?",
    "NLG": "(?:Dutch |Netherlands )?guilders?",
    "SEK": "(?:Swedish )?(?:crowns?|kron[oe]r)|SKr",
    "NOK": "(?:Norwegian )?(?:crowns?|kron[oe]r)",
    "DKK": "(?:Danish )?(?:crowns?|kron[oe]r)",
    "ISK": "(?:Icelandic )?(?:crowns?|kr[oó]nur)",
    "CZK": "(?:Czech )?(?:crowns?|korun[ay]s?)",
    "SKK": "(?:Slovak(?:ian)? )?(?:crowns?|korun[ay]s?)",
    "GRD": "(?:Greek )?drachma[se]?",
    "PTE": "(?:Portuguese )?escudos?",
    "ESP": "(?:Spanish )?pesetas?",
    "PLN": "(?:Polish )?z[lł]otys?|PLZ",
    "HUF": "(?:Hungarian )?forints?",
    "BGN": "(?:Bulgarian )?lev[as]?|BGL",
    "ROL": "(?:Romanian )?lei",
    "MDL": "(?:Moldovan )?lei",
    "RUB": "(?:Russian )?ro?ubles?|RUR",
    "UAH": "(?:Ukrainian )?hryvn[iy]?as?",
    "LTL": "(?:Lithuanian )?lita[si]",
    "EEK": "(?:Estonian )?kroons?",
}
OTHER_CODES = "RON|LVL|HRK|SIT|GEL|AMD|AZN|ALL|MKD|RSD|BAM"
_SPELLINGS = {code: re.compile(f"{code}|(?i:{names})") for code, names in CURRENCIES.items()}
UNIT = "|".join([*CURRENCIES, OTHER_CODES, *(f"(?i:{names})" for names in CURRENCIES.values())])


def code_of(unit: str, named: list[str]) -> str | None:
    """None if `unit` is no currency. `named` has the codes that the ruling has used so far, and gains this one."""
    codes = [code for code, spelling in _SPELLINGS.items() if spelling.fullmatch(unit)] if unit else []
    if not codes:
        return unit if re.fullmatch(OTHER_CODES, unit) else None
    code = next((earlier for earlier in named if earlier in codes), codes[0])
    if code not in named:
        named.append(code)
    return code
