// Matexpr: the fixed-size numeric subset of Julia.
//
// Julia gives meaning to spaces and line breaks. A token filter (matexpr.syntax.Spacing) turns that
// meaning into the tokens below, so that the rules need no predicates.
grammar Matexpr;

tokens {
  GAP,        // the space between two entries of a row: [a -b]
  JUXTAPOSED, // the product that 2x and x'y leave unwritten
  OTHERWISE,  // the colon of c ? a : b
  FIRST,      // begin as an index
  LAST,       // end as an index
  AS,         // import LinearAlgebra as LA
  INNER_MACRO, // a macro inside an expression: f(@views x[1:2])
  BROKEN      // a statement that was set aside after a syntax error
}

program : block EOF ;

block : separator* (statement (separator+ statement)* separator*)? ;

separator : NEWLINE | ';' ;

statement
  : tuple (comma=','? sign=(ASSIGN | UPDATE) statement)? # assignment
  | MACRO statement STRING?                              # macroCall
  | modifier=('const' | 'local' | 'global') statement    # modified
  | ('using' | 'import') names ((':' | '.') names | AS NAME)?
                                                         # usingPackages
  | kind=('struct' | MUTABLE_STRUCT | ABSTRACT_TYPE)
    NAME bounds? ('<:' type)? body 'end'                 # typeDefinition
  | BROKEN                                               # broken
  ;

names : NAME (',' NAME)* ;

tuple : expression (',' expression)* ;

// From the loosest operator to the tightest.
expression
  : 'return' tuple?                                      # returning
  | macroUse                                             # innerMacro
  | conditional ('where' bounds)* ('->' expression)?     # plain
  ;

macroUse : INNER_MACRO expression (sign=(ASSIGN | UPDATE) expression)? ;

conditional : disjunction ('?' expression OTHERWISE expression)? ;

disjunction : conjunction ('||' (disjunction | 'return' tuple? | macroUse))? ;

conjunction : comparison ('&&' (conjunction | 'return' tuple? | macroUse))? ;

comparison : pipeline ((COMPARISON | '<:' | 'in' | '∈') pipeline)* ;

pipeline : range ('|>' range)* ;

range : sum (':' sum (':' sum)?)? ;

sum : product ((SIGN | ADDITIVE) product)* ;

product : juxtaposition (MULTIPLICATIVE juxtaposition)* ;

juxtaposition : unary (JUXTAPOSED unary)* ;

unary : operator=(SIGN | PREFIX | ARRAY_MACRO) unary | power ;

power : primary suffix* ('::' type)? (POWER juxtaposition)? ;

suffix
  : dot='.'? '(' arguments ')' doBlock?                  # call
  | brackets                                             # index
  | typeArguments                                        # parameters
  | '.' NAME                                             # field
  | '\''                                                 # adjoint
  ;

doBlock : 'do' tuple? body 'end' ;

primary
  : value=(INTEGER | FLOAT | 'true' | 'false' | STRING)  # literal
  | NAME                                                 # name
  | ':' NAME?                                            # colon
  | '::' type                                            # unnamed
  | (FIRST | LAST)                                       # edge
  | '(' arguments ')'                                    # parentheses
  | brackets                                             # array
  | 'begin' block 'end'                                  # beginBlock
  | 'if' branches 'end'                                  # ifBlock
  | 'for' loops body 'end'                               # forBlock
  | 'while' expression body 'end'                        # whileBlock
  | keyword=('break' | 'continue')                       # jump
  | 'let' (argument (',' argument)*)? body 'end'         # letBlock
  | 'function' expression body 'end'                     # functionBlock
  ;

body : (separator block)? ;

branches : expression body ('elseif' branches | 'else' block)? ;

arguments : (argument (generator | (',' argument)* ','?))? (';' keywords)* ;

keywords : (argument (',' argument)* ','?)? ;

argument
  : expression (splat='...' | sign=(ASSIGN | UPDATE) expression)?
  | operator=(SIGN | ADDITIVE | MULTIPLICATIVE | POWER | PREFIX | COMPARISON)
  ;

brackets : '[' (entry (generator | (',' entry)+ ','? | ',' | (rowBreak entry)* ';'?))? ']' ;

entry : expression splat='...'? ;

rowBreak : GAP | ';' ;

generator : ('for' loops)+ ('if' expression)? ;

loops : loop (',' loop)* ;

loop : primary ('in' | '∈' | ASSIGN) expression ;

type : NAME ('.' NAME)? (typeArguments | '(' expression ')')? ;

typeArguments : '{' (typeArgument (',' typeArgument)*)? '}' ;

typeArgument : below='<:'? expression ;

bounds : bound | '{' bound (',' bound)* '}' ;

bound : NAME ('<:' type)? ;

// Alone, each of these words but struct is a name.
MUTABLE_STRUCT : 'mutable' [ \t]+ 'struct' ;
ABSTRACT_TYPE : 'abstract' [ \t]+ 'type' ;

// Julia's other keywords, which are refused by name.
RESERVED
  : 'module' | 'baremodule' | 'macro' | 'quote'
  | 'try' | 'catch' | 'finally' | 'export'
  ;

ASSIGN : '=' ;
UPDATE : '.=' | '.'? ('+=' | '-=' | '*=' | '/=' | '\\=' | '^=' | '÷=' | '%=' | '&=' | '|=') ;
COMPARISON
  : '.'? ('==' | '!=' | '<' | '<=' | '>' | '>=' | '≠' | '≤' | '≥' | '≈' | '≉')
  | '===' | '!==' | '≡' | '≢' | '∉'
  ;
SIGN : '.'? ('+' | '-' | '−') ;
ADDITIVE : '.'? ('|' | [⊕⊖⊞⊟]) ;
MULTIPLICATIVE : '.'? ('*' | '/' | '\\' | '÷' | '%' | '&' | '⋅' | '·' | '×' | [∘⊗⊙]) ;
POWER : '.'? '^' ;
PREFIX : '.'? ('!' | '√') ;

// Operators of other languages, and of the rest of Julia, which are answered with advice.
FOREIGN_OPERATOR
  : '**' | '.**' | '~=' | '.\'' | '//' | '++' | '--' | '<<' | '>>' | '=>'
  | '.&&' | '.||'
  ;

ARRAY_MACRO : '@SVector' | '@SMatrix' | '@SArray' | '@MVector' | '@MMatrix' | '@MArray' | '@view' ;
MACRO : '@' (NAME | '.') ;

INTEGER : DIGITS ;
FLOAT : (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT ;

// Float32 and unsigned literals, which must not be read as products such as 1 * f0.
FOREIGN_NUMBER
  : (DIGITS ('.' DIGITS?)? | '.' DIGITS) 'f' [+\-]? [0-9]+
  | '0' [xob] [0-9a-fA-F_]+
  ;

STRING : '"""' (ESCAPE | ~[\\])*? '"""' | '"' (ESCAPE | ~["\\])* '"' ;

NAME : NAME_START NAME_PART* ;

NEWLINE : '\n' ;
BLOCK_COMMENT : '#=' (BLOCK_COMMENT | .)*? '=#' -> channel(HIDDEN) ;
UNCLOSED_COMMENT : '#=' ;
LINE_COMMENT : '#' (~[=\n] ~[\n]*)? -> channel(HIDDEN) ;
SPACE : [ \t\r\u00A0]+ -> channel(HIDDEN) ;
UNKNOWN : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;
fragment EXPONENT : [eE] [+\-]? [0-9]+ ;
fragment ESCAPE : '\\' . ;
fragment NAME_START : [\p{L}\p{Nl}_∂∇∞°] ;
fragment NAME_PART : NAME_START | [\p{M}\p{Nd}\p{No}!′″‴⁺⁻⁼⁽⁾₊₋₌₍₎] ;
