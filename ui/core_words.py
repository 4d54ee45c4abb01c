#!/usr/bin/env python3
"""Prints core's sentences as a source file for lupdate, in the form that from_core() looks them up in."""
import itertools
import json
import pathlib
import re
import sys

CORE = pathlib.Path(__file__).resolve().parent.parent / "core"
# Comments and characters are matched too, so that a quotation mark in one starts no string.
TOKEN = re.compile(r'''//[^\n]*|#include[^\n]*|'(?:\\.|[^'\\])'|((?:"(?:\\.|[^"\\\n])*"\s*)+)''')
NUMBER = re.compile(r"\{[^{}]*\}|\d+(?:\.\d+)?(?:, \d+)*")


def literals(path):
    for match in TOKEN.finditer(path.read_text(encoding="utf-8")):
        if match[1]:
            yield "".join(re.findall(r'"((?:\\.|[^"\\])*)"', match[1])).replace('\\"', '"')


def sentences():
    for path in sorted(CORE.rglob("*.[ch]pp")):
        for text in literals(path):
            is_term = path.stem == "wording" and re.match(r"[A-Z]|\w+ \w", text)
            if is_term or re.search(r"[a-z] [a-z].*\.$", text):
                yield from re.split(r"(?<=[.:]) ", text.lstrip(":; "))
    kinds = re.search(r"kinds\{(.*?)\}", (CORE / "anatomy/tooth.cpp").read_text(encoding="utf-8"), re.S)[1]
    for side, dentition, kind in itertools.product(("right", "left"), ("", "primary "), re.findall(r'"(.*?)"', kinds)):
        if not (dentition and re.search("premolar|third", kind)):
            yield f"{side} {dentition}{kind}"


def key(sentence):
    count = itertools.count(1)
    return NUMBER.sub(lambda _: f"%{next(count)}", sentence)


sys.stdout.reconfigure(encoding="utf-8")
for source in sorted({key(sentence) for sentence in sentences() if re.search("[A-Za-z]{3}", sentence)}):
    print(f'QT_TRANSLATE_NOOP("Core", {json.dumps(source, ensure_ascii=False)});')
