"""`subsumo entities train|predict|evaluate|convert|classes`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from subsumo import records
from subsumo.cli.console import Tally, say, show, showing_progress, warn
from subsumo.cli.guard import App
from subsumo.cli.options import (
    CheckpointSeconds,
    CorpusFormatOption,
    EmbeddingsOption,
    EncodingOption,
    Format,
    FormatOption,
    IdColumn,
    InputFormat,
    ModelArgument,
    OntologyOption,
    OutputOption,
    RecallBias,
    ScoresFormat,
    TextColumn,
    by_extension,
    configured,
    setting,
    whole_numbers,
)
from subsumo.cli.options import CorpusFormat as CorpusFormat  # It was released from here.
from subsumo.messages import counted
from subsumo.progress import tracked

app = App(no_args_is_help=True, help="Train, run and score entity taggers.")


CorpusArgument = Annotated[
    list[str], typer.Argument(metavar="CORPUS...", help="CoNLL, MIREL or span JSON Lines: files or folders.")
]
UnlabelledOption = Annotated[
    list[str] | None, typer.Option(metavar="TEXTS", help="Texts for the teacher to label. May repeat.")
]


@app.command()
def train(
    context: typer.Context,
    corpus: CorpusArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The tagger's folder.")],
    method: Annotated[
        str, typer.Option(help="distilled, encoder, segmented (for Chinese), or the paper's mlp, crf or knn.")
    ] = "distilled",
    seed: Annotated[int, typer.Option(help="The same seed and corpus give the same tagger.")] = 0,
    level: Annotated[
        str | None, typer.Option(help="nerc, lkif, yago, or label for a flat scheme. By default the corpus's finest.")
    ] = None,
    embeddings: EmbeddingsOption = None,
    unlabelled: UnlabelledOption = None,
    validation: Annotated[str | None, typer.Option(metavar="CORPUS", help="A corpus to score the tagger on.")] = None,
    ontology: OntologyOption = None,
    checkpoint_every: CheckpointSeconds = 30,
    encoding: EncodingOption = None,
    encoder: Annotated[str | None, setting("A pretrained model's name or folder; auto; or none.")] = None,
    taught_tokens: Annotated[int | None, setting("How many unlabelled tokens the teacher labels.")] = None,
    width: Annotated[int | None, setting("Size of the network's vectors.")] = None,
    min_texts: Annotated[int | None, setting("Keep only the words that this many texts hold.")] = None,
    hidden: Annotated[str | None, setting("mlp: the hidden layers' sizes.", metavar="N,N")] = None,
    distant_first: Annotated[bool | None, setting("mlp: learn Wikipedia's texts first.", "--distant-first")] = None,
    l1: Annotated[float | None, setting("crf: the L1 penalty.")] = None,
    l2: Annotated[float | None, setting("crf: the L2 penalty.")] = None,
    neighbours: Annotated[int | None, setting("knn: k.")] = None,
    epochs: Annotated[int | None, setting("Passes over the corpus.")] = None,
    dropout: Annotated[float | None, setting("Share of the values dropped in training.")] = None,
    learning_rate: Annotated[float | None, setting("Adam's step size.")] = None,
    device: Annotated[str | None, setting("auto (a GPU where there is one), cpu or cuda.")] = None,
) -> None:
    """Train a tagger on your own corpus."""
    from subsumo.cli.training import train_and_save
    from subsumo.embeddings import WordVectors
    from subsumo.entities import METHODS, Ontology
    from subsumo.formats.corpora.annotated import read_corpus
    from subsumo.formats.readers import read_documents

    given = {"level": level and level.lower(), "hidden": whole_numbers("hidden", hidden)}
    tagger = configured(METHODS, method, context.params | given)
    fit = partial(
        tagger.fit,
        read_corpus(*corpus, encoding=encoding),
        ontology=Ontology.load(ontology),
        validation=read_corpus(validation, encoding=encoding) if validation else (),
        unlabelled=read_documents(*unlabelled, encoding=encoding) if unlabelled else (),
        embeddings=WordVectors.load(embeddings) if embeddings else None,
    )
    train_and_save(fit, output, checkpoint_every)
    say(f"Saved {output}: {counted(len(tagger.lineages_), 'class')}, from {tagger.training_['entities']:,} entities.")
    for name, scores in tagger.validation_.items():
        say(f"Validation, {name}: macro-F1 {scores['macro_f1']:.3f}, exact-span F1 {scores['span_f1']:.3f}.")


@app.command()
def predict(
    model: ModelArgument,
    documents: Annotated[list[str], typer.Argument(metavar="DOCUMENTS...", help="Files, folders or -.")],
    output: OutputOption = None,
    format_: CorpusFormatOption = None,
    recall_bias: RecallBias = 0.0,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Write each document's entities, in order."""
    from subsumo.cli.rows import is_terminal, write_corpus
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.registry.loading import load_tagger

    tagger, tally = load_tagger(model), Tally()
    reader = Reader(Columns(id=id_column, text=text_column), input_format, encoding=encoding)

    def tagged() -> Iterator[records.Annotated]:
        for annotated in tagger.tag(tracked("Tagging", reader.documents(*documents)), recall_bias=recall_bias):
            if annotated.warnings and tagger.refusal(annotated.text):
                tally.skip(annotated.id, annotated.warnings[0])
            else:
                tally.done += 1
                for warning in annotated.warnings:
                    warn(f"{annotated.id}: {warning}")
            yield annotated
        tally.close(documents)

    with showing_progress(bars=not is_terminal(output)):
        write_corpus(tagged(), output, format_, documents)


@app.command()
def evaluate(
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="A tagger, or another annotation of the same texts to compare.")
    ],
    corpus: CorpusArgument,
    format_: Annotated[ScoresFormat | None, by_extension()] = None,
    output: OutputOption = None,
    recall_bias: RecallBias = 0.0,
    leave_one_out: Annotated[
        bool, typer.Option("--leave-one-out", help="Train a tagger like MODEL anew without each document.")
    ] = False,
    folds: Annotated[int | None, typer.Option(min=2, help="The same, with the documents in this many folds.")] = None,
    unlabelled: UnlabelledOption = None,
    embeddings: EmbeddingsOption = None,
    ontology: OntologyOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Score a tagger, or a second annotation, against a corpus."""
    from subsumo.cli.scores import scores_writer
    from subsumo.embeddings import WordVectors
    from subsumo.entities import METHODS, Ontology, compare, cross_validate
    from subsumo.formats.corpora.annotated import read_corpus
    from subsumo.formats.readers import read_documents
    from subsumo.registry import loading

    gold, table = read_corpus(*corpus, encoding=encoding), Ontology.load(ontology) if ontology else None
    with scores_writer(output, format_, corpus) as write:
        with showing_progress():
            if leave_one_out or folds:
                tagger = METHODS[model]() if model in METHODS else loading.load_tagger(model)
                evaluation = cross_validate(
                    tagger,
                    gold,
                    folds=folds,
                    ontology=table or (None if model in METHODS else tagger.scheme_.ontology),
                    unlabelled=read_documents(*unlabelled or (), encoding=encoding),
                    embeddings=WordVectors.load(embeddings) if embeddings else None,
                    recall_bias=recall_bias,
                )
            elif Path(model).exists() and not loading.is_model(model):
                evaluation = compare(gold, read_corpus(model, encoding=encoding), table)
            else:
                evaluation = loading.load_tagger(model).evaluate(gold, recall_bias=recall_bias)
        write(evaluation, " · ".join([model, *corpus]))


@app.command()
def convert(
    corpus: CorpusArgument,
    output: OutputOption = None,
    format_: CorpusFormatOption = None,
    ontology: OntologyOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Write a corpus as span JSON Lines, CoNLL or a spreadsheet, with its labels at every level."""
    from subsumo.cli.rows import write_corpus
    from subsumo.entities import Ontology
    from subsumo.entities.ontology.scheme import Scheme
    from subsumo.formats.corpora.annotated import read_corpus

    documents = list(read_corpus(*corpus, encoding=encoding))
    scheme = Scheme.of(documents, Ontology.load(ontology))
    write_corpus(map(scheme.completed, documents), output, format_, corpus)


@app.command()
def classes(
    level: Annotated[str, typer.Option(help="nerc, lkif or yago.")] = "yago",
    format_: FormatOption = Format.TEXT,
    ontology: OntologyOption = None,
) -> None:
    """List the classes of a level, with their ancestors."""
    from subsumo.entities.ontology.classes import LEVELS, Ontology
    from subsumo.formats.output import json_line
    from subsumo.report.entities import classes_view

    lineages = Ontology.load(ontology).at(level.lower())
    if format_ is Format.JSON:
        sys.stdout.writelines(json_line(dict(zip(LEVELS, lineage, strict=False))) for lineage in lineages)
    else:
        show(classes_view(lineages), sys.stdout)
