"""Members' reports, and what moderators do about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.host.table import Table
from bot.host.words import Words
from bot.services import Member, Services, moderation, moderation_log, words
from bot.store import episodes, reports
from bot.store.reports import Report, Subject
from bot.village.striking import Struck
from engine import Refusal
from engine.actions import TextField

NOTE = TextField("note", "What happened?", limit=500, optional=True)
Deed = Literal["struck", "muted", "kicked", "banned", "dismissed"]


@dataclass(frozen=True, slots=True)
class Case:
    """A report, with what it refers to as that is now."""

    report: Report
    fisher: str | None = None
    said: Words | None = None
    is_running: bool = False
    names: Sequence[str] = ()


async def subject_marked(member: Member, episode: str, mark: str) -> Subject:
    for said in await words.readable(member, episode):
        if said.mark == mark:
            return Subject(episode, said.seat, said.entry)
    raise Refusal("Those words have been struck already, so there is no need to report them.")


async def file(member: Member, subject: Subject | None, note: str | None, lake: str | None) -> None:
    """`lake` is the episode in whose channel the report was made, if any."""
    services, text = member.services, NOTE.read(note)
    if not (subject or text):
        raise Refusal("Say what happened, or choose a speech, so that a moderator can look.")
    async with services.locks[member.guild, "reporting"]:
        for earlier in await reports.still_open(services.db, member.guild):
            is_same = (earlier.reporter, earlier.subject) == (member.user, subject)
            if is_same and text in ("", earlier.note):
                raise Refusal("You have reported that already, and it is waiting for a moderator.")
        services.report_limit.take((member.guild, member.user))
        now = services.host.clock.now()
        await services.db.commit(reports.add(member.guild, now, member.user, subject, text, lake))


async def open_cases(member: Member) -> list[Case]:
    member.require_moderator()
    waiting = await reports.still_open(member.services.db, member.guild)
    return [await case_of(member.services, each) for each in waiting]


async def case_of(services: Services, report: Report) -> Case:
    stored = report.subject and await episodes.find(services.db, report.subject.episode)
    if report.subject is None or not stored:
        return Case(report)
    episode, seat, entry = report.subject.episode, report.subject.seat, report.subject.entry
    spoken = await words.said_in(services, episode) if entry else []
    said = next((each for each in spoken if (each.entry, each.seat) == (entry, seat)), None)
    return Case(report, stored.names[seat], said, not stored.status.is_over, stored.names)


async def act(member: Member, number: int, deed: Deed) -> tuple[Case, Struck | None]:
    """Do what a button of the report's card says."""
    member.require_moderator()
    services = member.services
    if (report := await reports.find(services.db, member.guild, number)) is None:
        raise Refusal("That report is no longer known. `/mod reports` lists the open ones.")
    case, subject, struck = await case_of(services, report), report.subject, None
    if deed == "dismissed":
        if report.outcome:
            raise Refusal("That report has been dealt with already.")
        episode = subject.episode if subject else None
        phrase = "dismissed a report about" if case.fisher else "dismissed a report"
        await moderation_log.record(
            services, member.guild, member.user, phrase, episode=episode, fisher=case.fisher
        )
    elif subject is None:
        raise Refusal(
            "That report's lake is no longer stored, so I cannot find the fisher. If you know who "
            "it was, use `/mod ban member`."
        )
    elif deed == "banned":
        await moderation.ban_fisher(member, subject, None)
    elif deed == "struck":
        struck = await words.strike(member, subject.episode, subject.entry or 0, subject.seat)
    elif not isinstance(table := services.host.find(subject.episode), Table):
        raise services.host.why_not_open(subject.episode)
    elif deed == "muted":
        await moderation.mute(member, table, subject.seat)
    else:
        await moderation.kick(member, table, subject.seat)
    await services.db.commit(reports.add_outcome(number, deed))
    services.reports_changed.set()
    return case, struck
