grammar Keywords;

program : statement+ EOF ;

statement : VAR NAME ';' ;

// This does not even accept "var x;". Why not?
NAME : [a-z]+ ;
VAR : 'var' ;
SPACE : [ \t\r\n]+ -> skip ;
