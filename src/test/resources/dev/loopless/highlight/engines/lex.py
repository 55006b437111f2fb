"""python3 lex.py LEXER SAMPLES RESULT: the token type of each character of each sample."""
import json
import sys
from pathlib import Path

from pygments.lexers import load_lexer_from_file

lexer_file, samples_file, result_file = sys.argv[1:]
lexer = load_lexer_from_file(lexer_file)


def kinds(sample):
    tokens = list(lexer.get_tokens_unprocessed(sample))
    assert "".join(text for _, _, text in tokens) == sample
    assert all(sample.startswith(text, start) for start, _, text in tokens)
    return [
        ".".join(token).removeprefix("Literal.")
        for _, token, text in tokens
        for character in text.replace("\r\n", "\n")
        if character != "\n"
    ]


result = [kinds(sample) for sample in json.loads(Path(samples_file).read_text("utf-8"))]
Path(result_file).write_text(json.dumps(result))
