/** Let, the small typed language that shows an optimization preserving meaning. */
grammar Let;

program : expr EOF ;

// Earlier alternatives bind tighter, so let, if and print reach as far right as they can.
expr
  : left=expr '+' right=expr                                # add
  | left=expr '==' right=expr                               # equal
  | 'let' NAME '=' value=expr 'in' body=expr                # let
  | 'if' condition=expr 'then' yes=expr 'else' no=expr      # if
  | 'print' expr                                            # print
  | '(' expr ')'                                            # group
  | 'error'                                                 # failure
  | (TRUE | FALSE)                                          # boolean
  | INTEGER                                                 # integer
  | NAME                                                    # variable
  ;

LET : 'let' ;
IN : 'in' ;
IF : 'if' ;
THEN : 'then' ;
ELSE : 'else' ;
PRINT : 'print' ;
ERROR : 'error' ;
TRUE : 'true' ;
FALSE : 'false' ;

PLUS : '+' ;
EQUAL : '==' ;
ASSIGN : '=' ;
LPAREN : '(' ;
RPAREN : ')' ;

INTEGER : '-'? [0-9]+ ;
NAME : [\p{L}_] [\p{L}\p{M}\p{N}_]* ;

COMMENT : '#' ~[\r\n]* -> channel(HIDDEN) ;
SPACE : [ \t\r\n]+ -> skip ;
UNEXPECTED : . ;
