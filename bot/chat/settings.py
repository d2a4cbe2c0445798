"""What a club's moderators have set with /club. It is stored, so each new key needs a default."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    channels: tuple[str, ...] = ()  # where tables may be opened; with none, anywhere
    moderators_channel: str = ""
    tiers: dict[str, str] = {}  # a tier's name, by role or power level
    clocks: dict[str, float] = {}  # in place of the operator's
    away_days: float = 21  # for each member, in any 365 days
    rules: dict[str, bool | str] = {}  # the house rules of a table whose host names no others
    daily: int | None = None  # when the daily position is posted, in minutes after midnight UTC
