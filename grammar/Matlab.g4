// MATLAB: functions, scripts and classes.
//
// MATLAB gives meaning to spaces, to line breaks and to where a word stands. A token filter
// (matlab.syntax.TokenFilter) turns that meaning into tokens, so that the rules need no predicates.
// It writes the comma that a space stands for, ends every statement with a separator, and ends
// the functions of a file that leaves out their `end`.
grammar Matlab;

tokens {
  WORD,          // an argument of a command: hold on
  SHELL,         // a line that starts with !
  LAST,          // end as an index
  OF_BASE,       // the @ of area@Shape
  DISPUTED_BREAK // a comment line after ... or a sign before it, in a row: MATLAB and Octave differ
}

file : (line | function | classdef)* EOF ;

// What --args holds.
list : (argument (',' argument)*)? EOF ;

line : statement? separator ;

separator : NEWLINE | ';' | ',' ;

block : line* ;

function : 'function' signature separator (line | argumentsBlock | function)* 'end' ;

signature : (outputs '=')? dottedName inputs? ;

outputs : NAME | '[' (NAME | ',')* ']' ;

inputs : '(' (input (',' input)*)? ')' ;

input : NAME | NOT ;

argumentsBlock : 'arguments' attributes? (declaration? separator)* 'end' ;

declaration
  : (name=dottedName | NOT) ('.' '?' source=dottedName)? parentheses?
    (OF_BASE? type=dottedName NAME?)? braces? ('=' expression)?
  ;

classdef
  : 'classdef' attributes? NAME ('<' dottedName ('&' dottedName)*)? (separator | members)* 'end'
  ;

members
  : 'properties' attributes? (declaration? separator)* 'end'         # properties
  | 'methods' attributes? (function | signature? separator)* 'end'   # methods
  | 'enumeration' attributes? (enumerator? separator)* 'end'         # enumeration
  | 'events' attributes? (NAME? separator)* 'end'                    # events
  ;

enumerator : NAME parentheses? ;

attributes : '(' (attribute (',' attribute)*)? ')' ;

attribute : NOT? NAME ('=' expression)? ;

statement
  : expression (sign=('=' | UPDATE) expression | sign=STEP)?         # simple
  | NAME WORD+                                                       # command
  | 'if' branch ('elseif' branch)* ('else' block)? 'end'             # if
  | ('for' | 'parfor') (loop | '(' loop (',' expression)? ')')
    separator block 'end'                                            # for
  | 'while' branch 'end'                                             # while
  | 'switch' expression separator+ ('case' branch)*
    ('otherwise' block)? 'end'                                       # switch
  | 'try' block ('catch' NAME? separator block)? 'end'               # try
  | keyword=('break' | 'continue' | 'return')                        # jump
  | keyword=('global' | 'persistent') NAME+ ('=' expression)?        # declare
  | 'spmd' parentheses? separator block 'end'                        # spmd
  | SHELL                                                            # shell
  ;

branch : expression separator block ;

loop : NAME '=' expression ;

// From the loosest operator to the tightest.
expression : ('@' inputs)* conjunction ('||' conjunction)* ;

conjunction : union ('&&' union)* ;

union : intersection ('|' intersection)* ;

intersection : comparison ('&' comparison)* ;

comparison : range (('<' | COMPARISON) range)* ;

range : sum (':' sum)* ;

sum : product (SIGN product)* ;

product : factor (MULTIPLICATIVE factor)* ;

// Powers and transposes group from the left, and a sign before them applies last.
factor : prefix* operand suffix* ;

prefix : SIGN | NOT ;

suffix : TRANSPOSE step* | POWER prefix* operand ;

operand : primary step* ;

step : parentheses | braces | '.' (NAME (OF_BASE dottedName)? | '(' expression ')') ;

parentheses : '(' (argument (',' argument)*)? ')' ;

braces : '{' (argument (',' argument)*)? '}' ;

argument : ':' | (NAME '=')? expression ;

primary
  : value=(NUMBER | BIT_PATTERN | CHARS | STRING | LAST)             # literal
  | NAME (OF_BASE dottedName)?                                       # name
  | '(' expression ('=' expression)? ')'                             # parenthesized
  | '[' rows ']'                                                     # matrix
  | '{' rows '}'                                                     # cell
  | '@' dottedName                                                   # handle
  | '?' dottedName                                                   # metaClass
  ;

rows : row ((';' | DISPUTED_BREAK) row)* ;

row : entry? (',' entry?)* ;

entry : expression | NOT ;

dottedName : NAME ('.' NAME)* ;

ARGUMENTS : 'arguments' ;
BREAK : 'break' ;
CASE : 'case' ;
CATCH : 'catch' ;
CLASSDEF : 'classdef' ;
CONTINUE : 'continue' ;
ELSE : 'else' ;
ELSEIF : 'elseif' ;
END : 'end' ;
ENUMERATION : 'enumeration' ;
EVENTS : 'events' ;
FOR : 'for' ;
FUNCTION : 'function' ;
GLOBAL : 'global' ;
IF : 'if' ;
METHODS : 'methods' ;
OTHERWISE : 'otherwise' ;
PARFOR : 'parfor' ;
PERSISTENT : 'persistent' ;
PROPERTIES : 'properties' ;
RETURN : 'return' ;
SPMD : 'spmd' ;
SWITCH : 'switch' ;
TRY : 'try' ;
WHILE : 'while' ;

NAME : [a-zA-Z_] [a-zA-Z0-9_]* ;
NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eEdD] [+\-]? [0-9]+)? [ijIJ]? ;
BIT_PATTERN : '0' ([xX] [0-9a-fA-F]+ | [bB] [01]+) ([us] ('8' | '16' | '32' | '64'))? ;
CHARS : '\'' (~['\n] | '\'\'')* '\'' ;
STRING : '"' (~["\n] | '""')* '"' ;

// A quote that touches a value is a transpose. Taken with that value, it cannot start a text.
// The filter parts them again.
TRANSPOSED_NAME : NAME '\''+ ;
TRANSPOSED_NUMBER : NUMBER '\''+ ;
TRANSPOSED_BRACKET : [)\]}] '\''+ ;
TRANSPOSE : '.'? '\'' ;
TRANSPOSES : '.\'' '\''+ ;

ASSIGN : '=' ;
LESS : '<' ;
COMPARISON : '==' | '~=' | '!=' | '<=' | '>' | '>=' ;
SIGN : '+' | '-' ;
MULTIPLICATIVE : '.'? ('*' | '/' | '\\') ;
POWER : '.'? ('^' | '**') ;
NOT : '~' | '!' ;
AT : '@' ;
QUESTION : '?' ;
DOT : '.' ;
COMMA : ',' ;
SEMICOLON : ';' ;
OPEN_PARENTHESIS : '(' ;
CLOSE_PARENTHESIS : ')' ;
OPEN_BRACKET : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE : '{' ;
CLOSE_BRACE : '}' ;

// Octave's. Where a value follows a STEP, the filter reads it as two signs, as MATLAB does.
UPDATE : ([+\-|&] | '.'? [*/^]) '=' ;
STEP : '++' | '--' ;

NEWLINE : '\n' ;
CONTINUATION : '...' ~[\n]* -> channel(HIDDEN) ;
BLOCK_COMMENT : '%{' [ \t\r]* '\n' (BLOCK_COMMENT | .)*? '%}' -> channel(HIDDEN) ;
LINE_COMMENT : [%#] ~[\n]* -> channel(HIDDEN) ;
SPACE : [ \t\r\f\u00A0]+ -> channel(HIDDEN) ;
UNKNOWN : . ;
