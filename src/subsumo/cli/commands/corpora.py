"""`subsumo embeddings train` and `subsumo wikipedia`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from subsumo import records
from subsumo.cli.console import say, showing_progress
from subsumo.cli.guard import App
from subsumo.cli.options import (
    CorpusFormatOption,
    EncodingOption,
    OntologyOption,
    OutputOption,
    TextColumn,
    TypesOption,
)
from subsumo.errors import InputError
from subsumo.messages import Message, counted

embeddings = App(no_args_is_help=True, help="Train word vectors.")


@embeddings.command()
def train(
    texts: Annotated[list[str], typer.Argument(metavar="TEXTS...", help="Files, folders or MediaWiki dumps.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="word2vec's format: binary if it ends in .bin.")],
    mix: Annotated[
        list[str] | None, typer.Option(metavar="TEXTS", help="Add as many words from these. May repeat.")
    ] = None,
    width: Annotated[int, typer.Option(min=1, help="Size of a vector.")] = 200,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out words that occur less often.")] = 5,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the texts.")] = 5,
    seed: Annotated[int, typer.Option(help="It repeats only with one worker.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, help="By default all cores, past 5 million words.")] = None,
    text_column: TextColumn = None,
    encoding: EncodingOption = None,
) -> None:
    """Learn skip-gram vectors, with letter case kept."""
    from subsumo.embeddings import train_embeddings
    from subsumo.formats.corpora.mediawiki import read_texts
    from subsumo.formats.output import check_not_an_input
    from subsumo.formats.tables.rows import Columns

    check_not_an_input(output, [*texts, *(mix or ())])
    own, other = (read_texts(paths, Columns(text=text_column), encoding) for paths in (texts, mix or []))
    with showing_progress():
        vectors = train_embeddings(
            own, other, width=width, min_count=min_count, epochs=epochs, seed=seed, workers=workers
        )
    vectors.save(output)
    say(f"Saved {output}: {counted(len(vectors.words), 'word')}, {width} wide.")


def wikipedia(
    dumps: Annotated[
        list[str], typer.Argument(metavar="DUMP...", help="MediaWiki dumps, or plain pages whose ids are titles.")
    ],
    output: OutputOption = None,
    types: TypesOption = None,
    format_: CorpusFormatOption = None,
    ontology: OntologyOption = None,
) -> None:
    """Label Wikipedia's mentions of legal entities, as a corpus for `entities train`."""
    from subsumo.cli.rows import is_terminal, write_corpus
    from subsumo.entities import Ontology, wikipedia_corpus
    from subsumo.text.tokenizer import cut

    counts = Counter[str]()

    def pages() -> Iterator[records.Annotated]:
        for page in wikipedia_corpus(*dumps, types=types, ontology=Ontology.load(ontology)):
            yield page
            lines = page.text.count("\n") + 1
            counts.update(page=1, sentence=lines, token=len(cut(page.text)), mention=len(page.entities))
        if not counts:
            raise InputError(Message("no_known_entity", dumps=", ".join(dumps)))

    with showing_progress(bars=not is_terminal(output)):
        write_corpus(pages(), output, format_, dumps)
    say(", ".join(counted(count, unit) for unit, count in counts.items()) + ".")
