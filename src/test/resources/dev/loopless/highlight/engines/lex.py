"""python3 lex.py LEXER SAMPLES RESULT: the token type of each character of each sample."""
import json
import sys
from pathlib import Path

from pygments.lexers import load_lexer_from_file

lexer_file, samples_file, result_file = sys.argv[1:]
lexer = load_lexer_from_file(lexer_file)
result = [
    [
        ".".join(token).removeprefix("Literal.")
        for _, token, text in lexer.get_tokens_unprocessed(sample)
        for character in text
        if character != "\n"
    ]
    for sample in json.loads(Path(samples_file).read_text("utf-8"))
]
Path(result_file).write_text(json.dumps(result))
