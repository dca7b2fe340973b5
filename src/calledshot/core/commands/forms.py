"""Writing the table language: a command spelled out, and the form that a verb takes."""

from __future__ import annotations

from typing import Any

from calledshot.core.commands.declarations import Command, Option, Verb
from calledshot.core.commands.options import ROLLS
from calledshot.core.commands.words import quote


def spell_out(command: Command, with_dice: bool = False) -> str:
    """The command with nothing left to defaults or abbreviations of names."""
    if command.verb.verbatim:
        return command.text
    subject = command.verb.subject.name if command.verb.subject else None
    words = [
        command.verb.name,
        *(quote(name) for name in (command.actor, *command.targets) if name),
    ]
    words += [quote(value) for name, value in command.typed if name == subject]
    words += [
        f"{quote(name)}={quote(value)}"
        for name, value in (*command.typed, *command.fields)
        if name != subject and (with_dice or name != ROLLS.name)
    ]
    return " ".join(words)


def usage(verb: Verb) -> str:
    """The shape of a verb's command, such as `attack [ACTOR] TARGET…`."""
    fewest, most = verb.targets
    words = [
        verb.name,
        {"none": "", "named": "NAME", "optional": "[NAME]"}.get(verb.actor, "[ACTOR]"),
    ]
    if most:
        target = "TARGET…" if most > 1 else "TARGET"
        words.append(target if fewest else f"[{target}]")
    if verb.subject:
        name = placeholder(verb.subject)
        words.append(name if verb.subject.required else f"[{name}]")
    words += [f"{option.name}=…" for option in verb.options if option.required]
    return " ".join(word for word in (*words, "FIELD=VALUE…" if verb.fields else "") if word)


def placeholder(subject: Option[Any]) -> str:
    """What stands for a verb's subject in its form: `SKILL`, or `ask|roll`."""
    choices = subject.kind.choices
    return "|".join(choices) if len(choices) == 2 else subject.name.upper()
