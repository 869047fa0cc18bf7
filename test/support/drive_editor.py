"""%editor [--server-option]... STEP...

Plays an editor session in the current folder against mpilint-clangd. After each step it prints
the step and what the editor would then show, for FileCheck. The steps are:
  open FILE         opens the file
  type OLD NEW      replaces text in the open file, without saving
  fix CHECK         applies the quick fix of the one diagnostic of that check, and prints its lines
  actions TEXT      lists the code actions for a selection of that text
  help CHECK        prints the address to which the one diagnostic of that check links
"""

import sys
from pathlib import Path
from urllib.parse import unquote

from support.lsp import Editor, Json

SEVERITIES = {1: "error", 2: "warning", 3: "information", 4: "hint"}


def show_place(uri: str, place: Json) -> str:
    start = place["start"]
    return f"{Path(unquote(uri)).name}:{start['line'] + 1}:{start['character'] + 1}"


def show(file: Path, diagnostics: list[Json]) -> None:
    for shown in diagnostics:
        print(f"{show_place(file.as_uri(), shown['range'])}: {SEVERITIES[shown['severity']]}: "
              f"{shown['message']} [{shown.get('code')}]")
        for note in shown.get("relatedInformation", []):
            where = note["location"]
            print(f"{show_place(where['uri'], where['range'])}: note: {note['message']}")
    print(f"{len(diagnostics)} shown")


def range_of(text: str, part: str) -> Json:
    before = text[:text.index(part)].split("\n")
    return {end: {"line": len(before) - 1, "character": len(before[-1]) + offset}
            for end, offset in (("start", 0), ("end", len(part)))}


def main() -> None:
    options = [word for word in sys.argv[1:] if word.startswith("--")]
    words = iter(sys.argv[1 + len(options):])
    file = Path()
    diagnostics: list[Json] = []
    # Or else clangd would climb to the database of mpilint's own build.
    options.append("--compile-commands-dir=.")
    with Editor(["mpilint-clangd", *options], Path.cwd()) as editor:
        for step in words:
            subject = next(words)
            print(f"> {step} {subject}")
            if step == "open":
                file = Path(subject).resolve()
                diagnostics = editor.open(file)
            elif step == "type":
                assert subject in editor.texts[file]
                diagnostics = editor.edit(file, editor.texts[file].replace(subject, next(words)))
            elif step == "fix":
                (chosen,) = [shown for shown in diagnostics if shown.get("code") == subject]
                before = editor.texts[file].splitlines()
                diagnostics = editor.apply_quick_fix(file, chosen)
                print(*(f"+{line}" for line in editor.texts[file].splitlines()
                        if line not in before), sep="\n")
            elif step == "actions":
                for action in editor.actions(file, range_of(editor.texts[file], subject), []):
                    print(action["title"])
            elif step == "help":
                (chosen,) = [shown for shown in diagnostics if shown.get("code") == subject]
                print(chosen.get("codeDescription", {}).get("href", "no link"))
            else:
                sys.exit(f"unknown step '{step}'")
            show(file, diagnostics)


if __name__ == "__main__":
    main()
