"""The package's one error."""


class LGeneralError(Exception):
    """`code` is stable, such as `unknown_scenario`. The message says what to do."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])
