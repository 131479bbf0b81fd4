"""What every connection and datagram of one server shares."""

from dataclasses import dataclass

from plysight.engine import PlysightError
from plysight.protocol import BusyError
from plysight.protocol._messages import error_code
from plysight.server._log import EventLog
from plysight.server._responder import Responder
from plysight.server._roster import Roster
from plysight.server._settings import Settings


@dataclass(frozen=True, slots=True)
class Shared:
    settings: Settings
    responder: Responder
    roster: Roster
    log: EventLog

    def refusal(self, peer: object, error: Exception) -> PlysightError:
        """Log why a request failed, and return what its client is told."""
        if isinstance(error, PlysightError):
            self.log.problem(error_code(error), peer, str(error))
            return error
        self.log.problem("internal-error", peer, f"{type(error).__name__}: {error}")
        return BusyError("the server failed on this request, and has logged why")
