parser grammar CurlyParser;

options { tokenVocab = CurlyLexer; }

block : '{' (ID '=' INTEGER ';' | block)* '}' ;
