"""Which warnings a waiver accepts."""

FEW = "claims: {few: {expect: players < 4, severity: %s}}\n"


def test_a_waiver_takes_only_what_it_names(attempt):
    tried = attempt(FEW % "warning" + "waive: [{code: claim-fails, about: few, players: 4, reason: Fine.}]")
    assert tried.only.players == (5,)
    assert [(one.players, one.hint) for one in tried.waived] == [((4,), "waived: Fine.")]


def test_a_waiver_that_matches_nothing_is_a_warning(attempt):
    tried = attempt(FEW % "warning" + "waive: [{code: claim-fails, about: many, reason: Fine.}]")
    assert tried.codes == ["claim-fails", "unused-waiver"]
    assert attempt("waive: [{code: no-back, reason: Only a build warns of it.}]").codes == []


def test_an_error_cannot_be_waived_and_a_waiver_needs_a_reason(attempt):
    tried = attempt(FEW % "error" + "waive: [{code: claim-fails, reason: Fine.}]")
    assert (tried.codes, tried.findings[1].hint) == (
        ["claim-fails", "unused-waiver"],
        "an error cannot be waived",
    )
    assert attempt("waive: [{code: claim-fails}]").codes == ["missing-key"]
