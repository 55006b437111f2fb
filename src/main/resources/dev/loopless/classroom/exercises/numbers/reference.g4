grammar Numbers;

number : NUMBER EOF ;

NUMBER : '-'? WHOLE ('.' DIGIT+)? EXPONENT? ;

fragment WHOLE : '0' | [1-9] DIGIT* ;
fragment EXPONENT : [eE] [+-]? DIGIT+ ;
fragment DIGIT : [0-9] ;
