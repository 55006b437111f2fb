// UIR, a dataflow language with one statement on each line. docs/uir.md says what it means.
grammar Uir;

file : (line? NEWLINE)* line? EOF ;

// The compiler enters here once for each line, so that a mistake spoils no other line.
singleLine : line? EOF ;

line : statement | dialect | kernel ;

statement : NAME '=' op operand* attribute* ;

// Only as the first statement: dialect extended
dialect : 'dialect' 'extended' ;

// Starts a kernel of the extended dialect: kernel "predict" target=avx2
// A routine is a function that only the statements below it can run.
kernel : kind=('kernel' | 'routine') STRING attribute* ;

op : OP | EXTENDED_OP ;

operand : NAME | literal ;

literal : INTEGER | FLOAT | BOOLEAN | BITS ;

attribute : KEY '=' value ;

value : DTYPE | ROLE | TARGET | STRING | literal | list ;

list : '[' literal* ']' ;

OP
  : 'const' | 'param' | 'call' | 'stack' | 'index' | 'cast' | 'assert'
  | 'add' | 'mul' | 'max' | 'cmplt' | 'recip' | 'xor' | 'shl' | 'div' | 'mod' | 'where'
  | 'buffer' | 'alloc' | 'shrink' | 'load' | 'store' | 'after'
  ;

EXTENDED_OP
  : 'bitcast' | 'shuffle' | 'fallback' | 'lookup' | 'invoke' | 'repeat' | 'result'
  | 'sub' | 'neg' | 'abs' | 'min' | 'fdiv' | 'fma' | 'quot' | 'rem' | 'shr' | 'and' | 'or' | 'not'
  | 'cmple' | 'cmpeq' | 'copysign' | 'floor' | 'ceil' | 'trunc' | 'round' | 'sqrt'
  | 'sin' | 'cos' | 'tan' | 'asin' | 'acos' | 'atan' | 'atan2' | 'sinh' | 'cosh' | 'tanh'
  | 'exp' | 'expm1' | 'log' | 'log1p' | 'pow' | 'hypot'
  ;

KEY : 'dtype' | 'shape' | 'slot' | 'data' | 'lanes' | 'role' | 'name' | 'target' | 'fuse' | 'cell' | 'line' ;

DTYPE : 'bool' | 'i32' | 'f32' | 'i64' | 'f64' ;

ROLE : 'value' | 'input' | 'output' | 'state' | 'status' ;

TARGET : 'portable' | 'avx2' | 'avx512' | 'neon' | 'cuda' ;

BOOLEAN : 'true' | 'false' ;

NAME : '%' [A-Za-z0-9_]+ ;

INTEGER : '-'? DIGIT+ ;

FLOAT
  : '-'? (DIGIT+ '.' DIGIT* | '.' DIGIT+) EXPONENT?
  | '-'? DIGIT+ EXPONENT
  | '-'? 'inf'
  | 'nan'
  ;

// The exact bits of a number, which is how the extended dialect writes a NaN's payload.
BITS : '0x' [0-9a-fA-F]+ ;

STRING : '"' (~["\\\n] | '\\' ~[\n])* '"' ;

COMMENT : '#' ~[\n]* -> channel(HIDDEN) ;

NEWLINE : '\r'? '\n' ;

SPACE : [ \t]+ -> skip ;

// Anything else. It is longer than the tokens in it, so %a%b and 1-2 are each one mistake.
UNKNOWN : ~[ \t\r\n#=[\],]+ | . ;

fragment DIGIT : [0-9] ;

fragment EXPONENT : [eE] [-+]? DIGIT+ ;
