"""Small samples of the long runs."""

from tests.bench import matrix_latency, matrix_limits


async def test_three_tables_under_a_rate_limit_merge_their_boards_and_lose_no_play(synapse, tmp_path):
    evening = await matrix_limits.measure(synapse, tmp_path, turns=3, seconds=60, a_second=2)
    assert evening.plays_shown == evening.plays > 0
    assert evening.boards < evening.commands
    assert evening.timeouts == 0


def test_both_bots_of_the_latency_benchmark_answer_with_a_board(synapse):
    found = matrix_latency.measure(moves=1, synapse=synapse)
    assert found.ours > 0
    assert found.bare > 0
