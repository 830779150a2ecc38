"""What the server takes on. `docs/web.md` lists these."""

from dataclasses import dataclass

from subsumo.errors import LimitError
from subsumo.messages import Message


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`jobs` are requests being worked on, and `uploads` those whose bodies are still arriving."""

    megabytes: int = 20
    characters: int = 1_000_000
    cases_in_a_file: int = 500
    characters_in_a_file: int = 10_000_000
    jobs: int = 8
    uploads: int = 32
    seconds: float = 60

    @property
    def body_bytes(self) -> int:
        return self.megabytes * 1_000_000

    @property
    def too_large(self) -> str:
        return Message("upload_too_large", megabytes=self.megabytes)

    def check_text(self, text: str) -> None:
        if len(text) > self.characters:
            raise LimitError(Message("text_too_long", characters=self.characters))

    def check_file(self, name: str, cases: int, characters: int) -> None:
        if cases > self.cases_in_a_file or characters > self.characters_in_a_file:
            raise LimitError(
                Message(
                    "upload_too_many",
                    name=name,
                    cases_in_a_file=self.cases_in_a_file,
                    characters_in_a_file=self.characters_in_a_file,
                )
            )
