"""The subcommands for users' own texts. Each imports what does its work only when it runs."""

from stsframe.cli.commands import dedupe, diff, explain, index, match, review, score, support, train

COMMANDS = {
    "score": score.COMMAND,
    "explain": explain.COMMAND,
    "train": train.COMMAND,
    "match": match.COMMAND,
    "index": index.COMMAND,
    "dedupe": dedupe.COMMAND,
    "review": review.COMMAND,
    "diff": diff.COMMAND,
    "support": support.COMMAND,
}
