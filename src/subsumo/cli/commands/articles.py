"""`subsumo articles train|predict|evaluate`."""

from collections.abc import Iterator
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from subsumo.cli.console import Tally, say, showing_progress, warn
from subsumo.cli.guard import App
from subsumo.cli.options import (
    CheckpointSeconds,
    EmbeddingsOption,
    EncodingOption,
    IdColumn,
    InputFormat,
    LabelColumn,
    ModelArgument,
    OutputOption,
    PrecisionOption,
    RecallOption,
    RowsFormat,
    RowsFormatOption,
    ScoresFormat,
    TextColumn,
    by_extension,
    configured,
    format_for,
    setting,
    whole_numbers,
)
from subsumo.errors import OptionError
from subsumo.messages import Message, counted
from subsumo.progress import tracked
from subsumo.records import Prediction, RowId

if TYPE_CHECKING:
    from subsumo.articles import ArticleModel

app = App(no_args_is_help=True, help="Train, run and score article models.")

_METHODS = "joined or encoder; the paper's dpam, dpm, spam or spm; or its pop, bsvm, ml-knn, bp-mll, cc, textcnn-mll."

CasesArgument = Annotated[list[str], typer.Argument(metavar="CASES...", help="Files or folders; - is standard input.")]


@app.command()
def train(
    context: typer.Context,
    cases: CasesArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")],
    catalogue: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A catalogue or a statute. May repeat.")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="MODEL", help="Adapt this model to the cases. It needs no catalogue."),
    ] = None,
    method: Annotated[str, typer.Option(help=_METHODS)] = "joined",
    seed: Annotated[int, typer.Option(help="The same seed and cases give the same model.")] = 0,
    validation: Annotated[str | None, typer.Option(metavar="CASES", help="Cases to stop by and to score on.")] = None,
    unlabelled: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXTS", help="More texts, or judgments to learn from. May repeat."),
    ] = None,
    embeddings: EmbeddingsOption = None,
    statute_version: Annotated[str, typer.Option(help="The law in force, shown with every result.")] = "",
    checkpoint_every: CheckpointSeconds = 30,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
    device: Annotated[str | None, setting("auto (a GPU where there is one), cpu or cuda.")] = None,
    core_articles: Annotated[str | None, setting("A case should have one of these: 232,234.", metavar="IDS")] = None,
    min_cases: Annotated[int | None, setting("Keep the words that this many texts hold.")] = None,
    embedding_width: Annotated[int | None, setting("Size of a word vector.")] = None,
    tune_vectors: Annotated[bool | None, setting("Train the word vectors.", "--tune-vectors/--fix-vectors")] = None,
    widths: Annotated[str | None, setting("Words in the filters' windows: 1,2,3.", metavar="N,N")] = None,
    filters: Annotated[int | None, setting("Filters of each width.")] = None,
    attention: Annotated[str | None, setting("none, weighted or added.")] = None,
    burn_in: Annotated[int | None, setting("Steps before the attention starts.")] = None,
    thresholds: Annotated[str | None, setting("cutting-point, linear, article, case or printed.")] = None,
    sharpness: Annotated[float | None, setting("k in the margin k (log p - log t).")] = None,
    negatives: Annotated[int | None, setting("Negative samples a pair; 0 is the exact softmax.")] = None,
    l2: Annotated[float | None, setting("Weight of the L2 term.")] = None,
    dropout: Annotated[float | None, setting("Share of the encoding dropped in training.")] = None,
    learning_rate: Annotated[float | None, setting("Adam's step size.")] = None,
    batch_size: Annotated[int | None, setting("Cases a step.")] = None,
    epochs: Annotated[int | None, setting("Passes over the cases.")] = None,
    patience: Annotated[int | None, setting("Stop after this many passes without gain.")] = None,
    encoder: Annotated[str | None, setting("encoder: a pretrained model's name or folder.")] = None,
    layers: Annotated[int | None, setting("encoder: how many of its lowest layers to use.")] = None,
    tune_epochs: Annotated[int | None, setting("encoder: passes of fine-tuning, for a GPU.")] = None,
    cache: Annotated[str | None, setting("encoder: keep the texts' vectors here.", metavar="FILE")] = None,
    top: Annotated[int | None, setting("pop: how many articles to choose.")] = None,
    cost: Annotated[float | None, setting("bsvm and cc: the SVMs' C.")] = None,
    link_weight: Annotated[float | None, setting("cc: the weight of an earlier article.")] = None,
    bound: Annotated[float | None, setting("bp-mll and textcnn-mll: the limit of an output.")] = None,
    neighbours: Annotated[int | None, setting("ml-knn: k.")] = None,
) -> None:
    """Train a model on your own cases, or adapt one to them."""
    from subsumo.articles import METHODS
    from subsumo.cli.training import adapt_and_save, train_and_save
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.embeddings import WordVectors
    from subsumo.formats.readers import Reader, read_documents
    from subsumo.formats.tables.labels import article_ids
    from subsumo.formats.tables.rows import Columns

    reader = Reader(Columns(id=id_column, text=text_column, articles=label_column), input_format, encoding=encoding)
    if base is not None:
        articles = read_catalogue(*catalogue, encoding=encoding) if catalogue else []
        adapt_and_save(context, base, reader.cases(*cases), articles, output)
        return
    if not catalogue:
        raise OptionError(Message("catalogue_or_model"))
    given = {"widths": whole_numbers("widths", widths), "core_articles": article_ids(core_articles)}
    model = configured(METHODS, method, context.params | given)
    fit = partial(
        model.fit,
        reader.cases(*cases),
        catalogue=read_catalogue(*catalogue, encoding=encoding),
        validation=reader.cases(validation) if validation else (),
        unlabelled=read_documents(*unlabelled or (), encoding=encoding),
        embeddings=WordVectors.load(embeddings) if embeddings else None,
        statute_version=statute_version,
    )
    train_and_save(fit, output, checkpoint_every)
    if cited := model.training_.get("cited"):
        say(f"It also learned from {counted(cited, 'unlabelled judgment')}, by the articles cited there.")
    scores = model.validation_
    say(
        f"Saved {output}. On {scores['cases']:,} {scores['on']}: macro-F1 {scores['macro_f1']:.3f}, "
        f"micro-F1 {scores['micro_f1']:.3f}, Jaccard {scores['jaccard']:.3f}."
    )


@app.command()
def predict(
    model: ModelArgument,
    cases: CasesArgument,
    output: OutputOption = None,
    all_articles: Annotated[bool, typer.Option("--all", help='List every article, each with "chosen".')] = False,
    precision: PrecisionOption = None,
    recall: RecallOption = None,
    format_: RowsFormatOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Write each case's articles as JSON Lines, CSV or a workbook, a row a case, in order."""
    from subsumo.cli.rows import is_terminal, write_rows
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.report.spreadsheet import prediction_row

    loaded, tally, doubted = _aimed(model, precision, recall), Tally(), 0
    reader = Reader(Columns(id=id_column, text=text_column), input_format, encoding=encoding)

    def predictions() -> Iterator[tuple[RowId, Prediction]]:
        nonlocal doubted
        documents, texts = tee(tracked("Predicting", reader.documents(*cases)))
        for prediction, document in zip(loaded.suggest(texts, all_articles=all_articles), documents, strict=True):
            if prediction.refusal:
                tally.skip(document.id, prediction.refusal)
            else:
                tally.done += 1
                doubted += bool(prediction.warnings)
            yield document.id, prediction
        tally.close(cases)

    with showing_progress(bars=not is_terminal(output)):
        write_rows(
            predictions(),
            output,
            format_ or format_for(output, RowsFormat),
            cases,
            as_cells=lambda pair: [prediction_row(*pair, loaded.classes_ if all_articles else ())],
            as_json=lambda pair: {"id": pair[0], **pair[1].to_dict(with_chosen=all_articles)},
        )
    if doubted:
        warn(Message("predictions_in_doubt", count=doubted, total=tally.done))


@app.command()
def evaluate(
    model: ModelArgument,
    cases: CasesArgument,
    precision: PrecisionOption = None,
    recall: RecallOption = None,
    format_: Annotated[ScoresFormat | None, by_extension()] = None,
    output: OutputOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Score a model on cases whose articles are known."""
    from subsumo.cli.scores import scores_writer
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns

    reader = Reader(Columns(id=id_column, text=text_column, articles=label_column), input_format, encoding=encoding)
    with scores_writer(output, format_, cases) as write:
        with showing_progress():
            evaluation = _aimed(model, precision, recall).evaluate(reader.cases(*cases))
        if missing := evaluation.not_in_catalogue:
            warn(Message("labels_not_in_model", count=sum(missing.values()), articles=len(missing)))
        write(evaluation, " · ".join([model, *cases]))


def _aimed(name: str, precision: float | None, recall: float | None) -> "ArticleModel":
    from subsumo.registry.loading import load_article_model

    model = load_article_model(name).aiming(precision=precision, recall=recall)
    if aim := model.operating_point_:
        say(
            f"Choosing the articles above {aim.threshold:.2%}. On {model.validation_['on']}, "
            f"that gave a precision of {aim.precision:.3f} and a recall of {aim.recall:.3f}."
        )
    return model
