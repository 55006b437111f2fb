grammar Matrices;

start : matrix EOF ;

matrix : '[' SPACE? ((column | rows) SPACE?)? ']' ;

column : entry (SPACE? ',' SPACE? entry)+ ;

rows : row (SPACE? ';' SPACE? row)* ;

row : entry (SPACE entry)* ;

entry : operand (minus operand)* ;

minus : '-' SPACE? | SPACE '-' SPACE ;

operand : '-'? (NUMBER | matrix) ;

NUMBER : [0-9]+ ;
SPACE : ' '+ ;
