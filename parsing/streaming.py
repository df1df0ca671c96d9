"""Parses a stream of sentences in constant memory, on one core or several, with the same output."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from parsing.filling import Filling, fill, in_batches
from parsing.parser import Parser
from treebank.conll.sentence import Sentence


def parse_blocks(
    parser: Parser, blocks: Iterable[tuple[str, int]], name: str, how: Filling, threads: int = 1
) -> Iterator[str]:
    """CoNLL-U for blocks, each given with its number of words. Missing ids start with `name`."""

    def parse(batch: list[tuple[int, str]]) -> str:
        sentences = [Sentence.from_block(block) for _, block in batch]
        fill(parser, sentences, how)
        for (number, _), sentence in zip(batch, sentences, strict=True):
            sentence.identify(f"{name}-{number}")
        return "".join([f"{sentence.block()}\n" for sentence in sentences])

    batches = in_batches(((number, block), size) for number, (block, size) in enumerate(blocks, 1))
    threads = min(threads, os.cpu_count() or 1)
    if threads == 1:
        yield from map(parse, batches)
        return
    # `Executor.map` would read the whole input first.
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[str]] = deque()
        for batch in batches:
            running.append(pool.submit(parse, batch))
            if len(running) > threads:
                yield running.popleft().result()
        for future in running:
            yield future.result()
