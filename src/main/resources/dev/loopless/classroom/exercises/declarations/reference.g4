grammar Declarations;

block : '@declare' 'begin' declaration+ 'end' EOF ;

declaration
  : 'input' '(' name ',' dims (',' structure '(' ')')? packed? ')'
  | 'output' '(' name packed ')'
  ;

packed : ',' 'Packed' '(' ')' ;

dims : size | '(' size ',' size? ')' ;

size : name | NUMBER ;

name : NAME | 'input' | 'output' | 'Packed' | structure ;

structure
  : 'Dense' | 'Symmetric' | 'Diagonal' | 'ZeroStruct' | 'IdentityStruct'
  | 'LowerTriangular' | 'UpperTriangular'
  ;

NAME : [A-Za-z_] [A-Za-z0-9_]* ;
NUMBER : [1-9] [0-9]* ;
SPACE : [ \t\r\n]+ -> skip ;
