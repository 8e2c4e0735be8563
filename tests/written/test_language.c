/* What each part of the language of written games means, and what its errors say. */
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

struct example {
    const char *game, *expected;
};

static void expect_means(const struct example *rows, size_t count)
{
    for (const struct example *row = rows; row < rows + count; row++) {
        char reply[200];
        snprintf(reply, sizeof reply, "OK %s\n", row->expected);
        expect_reply(ask("EXACT MEAN game{%s}", row->game), reply);
    }
}

static void expect_errors(const char *code, const struct example *rows, size_t count)
{
    for (const struct example *row = rows; row < rows + count; row++)
        expect_error(ask("MEAN game{%s}", row->game), code, row->expected);
}

/* The request with this game must get the same table as the request with the other text. */
static void expect_same_law(const char *game, const char *other)
{
    char *expected = strdup(ask("EXACT DIST %s", other));
    assert_memory_equal(expected, "BEGIN", 5);
    expect_reply(ask("EXACT DIST game{%s}", game), expected);
    free(expected);
}

static void arithmetic_is_exact(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"x=7; x//2*100+-x//2", "296"},
        {"x=-7; y=-2; x//y*10+6//y", "27"},
        {"x=7; mod(x,3)*100+mod(-x,3)*10+mod(x,-3)", "118"},
        {"x=7/2; mod(x,1)*2+x//1*10", "31"},
        {"x=1/3; y=1/6; (x+y)*2+(x-y)*60+x*y*1800+x/y*1000", "2111"},
        {"x=-7/2; (x//1)*100+(x//-2)*10+mod(x,-2)*2+(x//(7/4))*1000", "-2393"},
        {"x=2; y=-4; x/y*2", "-1"},
        {"x=0.6%; x*1000+.5*20+5e-2*2000", "116"},
        {"x=1e3+1_000+10^3+2.5e1; x", "3025"},
        {"x=-3; y=1/2; abs(x)+abs(y)*2+min(x,y,0)*10+max(x,y,0)*200", "74"},
        {"x=1/3; (x<0.34)+(x>0.33)*2+(x==2/6)*4+(x!=1/3)*8+(x<=x)*16+(x>=1)*32", "23"},
        {"1000000000000000000.0", "1000000000000000000"},
        {"game{10^15}-game{-10^15}", "2000000000000000"},
        {"x=10^18; y=x-1; x/y*y-1", "999999999999999999"},
        {"x=999999999999999999/1000000000000000000; x*(1/x)", "1"},
        {"x=-10^18; for i in 1..2 {y=x}; y", "-1000000000000000000"},
        {"x=1/3; for i in 1..3 {x*=-2/5}; x*375", "-8"},
        {"x=3; y=4; z=-y; z*10+abs(x-9)", "-34"},
        {"x=3; x=1-x-x; x", "-5"},
        {"2+3*4-(1+1)*-2", "18"},
    };
    expect_means(rows, COUNT_OF(rows));
}

static void logic_stops_early(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"x=0; x and 1//x", "0"},
        {"x=0; not x or 1//x", "1"},
        {"x=5; (x and 7)+(0 or x)", "2"},
        {"x=1; x or x and 0", "1"},
        {"x=2; not x==3", "1"},
        {"x=0; if(x,1//x,4)", "4"},
        {"x=0; [5,1//x][x]", "5"},
        {"x=0; d{1//x:x,6:1}", "6"},
        {"x=d30; x in {7,11,20..25}", "4/15"},
        {"x=d30; not x in {7,x-1..x-2,20..25}", "23/30"},
        {"x=5/2; (x in {1..9})+(x in {2.5})*2", "2"},
        {"if d6>7 {x=1//0}; 3", "3"},
    };
    expect_means(rows, COUNT_OF(rows));
}

static void statements_run_in_order(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"a,b=1,2; a,b=b,a; a*10+b", "21"},
        {"c=[1,2,3]; i=0; i,c[i]=2,7; c[0]*10+c[i]", "73"},
        {"c=[1,2]; c=[c[1],c[0]]; c[0]*10+c[1]", "21"},
        {"c=[1,2,3]; i=d3-1; c[i]*=2; c[1]-=1; c[i]+=1; sum(c)", "8"},
        {"z=9; b=[1,2]; c=[0,3]; i=draw(c); b[i]+=c[i]; z*100+sum(b)*10+c[i]", "952"},
        {"c=[1/2,0]; c[1]=3/2; sum(c)", "2"},
        {"c=[1,0,3]; i=draw(c); j=draw(c); i==j", "1/2"},
        {"c=[0,2]; c[0]=draw(c); c[0]*10+c[1]", "11"},
        {"x=d4; if x==1 {y=1} else if x==2 {y=10} else {y=100}; y", "211/4"},
        {"n=3; for i in 1..n {n=9; s=s*10+i}; s*10+i", "1233"},
        {"i=3; for i in 1..i {s=s*10+i}; s", "123"},
        {"i=7; for i in 2..1 {return 0}; i", "7"},
        {"i=2; for i in i..i+1 {s=s*10+i}; s", "23"},
        {"for i in 1..3 {for j in 1..9 {if j>i {break} s+=1}}; s", "6"},
        {"for i in 1..d3 {s+=i}; s", "10/3"},
        {"while 0 {return 1} loop {break} 2", "2"},
        {"x=d6; given x>4; x", "11/2"},
        {"while d2==1 {n+=1}; n", "1"},
    };
    expect_means(rows, COUNT_OF(rows));
}

static void spellings_mean_the_same(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {" X = D6 ;; IF ( x > 3 ) { RETURN 1 ; } ; ELSE { return 0 } ; ", "1/2"},
        {"x\t=\xc2\xa0"
         "d6;x;",
         "7/2"},
        {"if (1) and (1) {return 1} 0", "1"},
        {"if(d2==1, 2, 4)", "3"},
        {"x=d{1;3} x", "2"},
        {"dice=1; d_=2; dfs=3; iffy=4; order=5; in1=6; dice+d_+dfs+iffy+order+in1", "21"},
        {"while repeat<2 {repeat+=1} true=1; repeat+true", "3"},
        {"d6!=1", "5/6"},
        {"2d6kh1!=6", "25/36"},
        {"d6!==7", "1/36"},
        {"x=[4,5][1]; x", "5"},
    };
    expect_means(rows, COUNT_OF(rows));
    expect_reply(ask("exact mean \"GAME {d6}\" # {"), "OK 7/2\n");
    expect_reply(ask("exact mean w=game{x=2; x}"), "OK 2\n");
    expect_reply(ask("game{x=d4; x} = 1"), "OK 0.25\n");
}

static void the_dice_notation_works_inside(void **state)
{
    (void)state;
    static const char *const dice[] = {
        "2d6+1",
        "d%",
        "4dF",
        "dFkh1",
        "4d6kh3",
        "4d6dh1",
        "2d6ro<=2",
        "d6rr1",
        "4d6min2max5",
        "10d10cs>=8",
        "5d10cs=10",
        "3d(d6+1)",
        "(d4)d6",
        "0d6",
        "d{1..9,10:4}",
        "min(d6!,30)",
        "d6xo",
        "2d6!!cs>=8",
        "(d6!)>9",
        "30d6",
        "d{1:1/3,2:2/3}",
        "max(3-d6!,-9)",
        "d{0:35%,d8+4:65%}",
        "(d20+5>=15)*(d8+3)",
        "d6*3000",
        "d{1,20000:2}",
        "min(2*d6!+1,20)",
        "min((d2!)d4,9)",
        "max(-2*d6!,-20)",
        "min(3d10xcs>=8,5)",
        "min(d6!,d8)",
        "2d{1,2d2:3}kl1",
        "4d6kh4cs=6",
    };
    for (size_t i = 0; i < COUNT_OF(dice); i++)
        expect_same_law(dice[i], dice[i]);
    expect_same_law("(d6-4)//2", "(d6-4)/2");
}

static void dice_take_names(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"n=4; (n)d6kh3", "4d6kh3"},
        {"n=d3; (n)d{1..n}", "d{1,2d2,3d3}"},
        {"(d2+1)d6kh2", "d{2d6,3d6kh2}"},
        {"n=0; min((n)d{1..n}+d6!,n+9)", "min(d6!,9)"},
        {"n=2; 3d(d4*n-1)", "3d(d4*2-1)"},
        {"n=2; 2d((n)d{1..n+1}+(d2)d2)", "2d(2d3+(d2)d2)"},
        {"n=9; d6!>n", "(d6!)>9"},
        {"n=9; p=1/2; min(d6!,n)*2*p", "min(d6!,9)"},
        {"n=9; p=1/2; max(-d6!,-n)*2*p", "max(-d6!,-9)"},
        {"p=1/2; 2d6!!cs>=8*p*2", "2d6!!cs>=8"},
        {"r=2; b=0; d{1:r,0:b,5..6:r+1}", "d{1:2,5..6:3}"},
        {"p=1/4; d{1:p,-1:5%,0:rest}", "d{1:25%,-1:5%,0:70%}"},
        {"p=1/4; 2d{1..2:p,4..6:rest}", "2d{1..2:1/4,4..6:1/6}"},
        {"p=1; d{1:p,0:rest}", "d{1}"},
        {"n=0; d{1..n:n,7}", "d{7}"},
        {"d{chance(1/2),abs(-d2)}", "d{0,1:2,2}"},
        {"2d{abs(d3-2),1}", "2d{0,1:5}"},
        {"n=d2; 3d(abs(d3-n))kh2", "d{3d{0..2}kh2,3d{0,1:2}kh2}"},
        {"n=1; m=2; 2d(n*2+mod(d4,m)+m*3+chance(n/4))", "2d(8+d{0,1}+d{0:3,1})"},
        {"c=[0,0]; for i in 1..2 {c[1]=i*10; s+=2d(c[d2-1])}; s", "2d{0,10}+2d{0,20}"},
        {"2d(abs(2d(abs(d3-2))-1))", "2d{0:4,1:5}"},
        {"2d((abs(d3-2))d2)", "2d{0,d2:2}"},
        {"min(abs(d3-2)+d6!,9)", "min(d{0,1:2}+d6!,9)"},
        {"min(d{d6!,abs(d2-3)},9)", "min(d{d6!,d2},9)"},
        {"min(2d(mod(d4,3))!,7)", "min(2d{0,1:2,2}!,7)"},
        {"x=0; 2d{1//x:x,d2:1}+(x)d([1][d2])", "2d2"},
        {"n+=5; a,b=3d(abs(d3-2)); n+a+b", "5+3d{0,1:2}kh2"},
        {"2d(abs(30d6))", "60d6"},
        {"a,b,c=4d6; a+b+c", "4d6kh3"},
        {"a,b=30d6; a+b", "30d6kh2"},
        {"a,b,c=5d4kl2; a+b+c", "5d4kl2"},
        {"a,b=3d{1,5:2,9}ro1kh1; a-b", "3d{1,5:2,9}ro1kh1"},
        {"n=d2-1; a,b=(n)d3; a+b", "d{0:3,1..3}"},
        {"a=0; for i in 1..2 {a+=20d6+20d6*i}; a", "60d6+20d6*2"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_same_law(rows[i].game, rows[i].expected);
    static const struct example means[] = {
        {"a,b,c=3d2; a*100+b*10+c", "1629/8"},
        {"a,b=4d2kl3; a*10+b", "291/16"},
        {"a,b=2d{-2,-1}kl1; a*10+b", "-35/2"},
        {"a,b=0,0; z=d3; a,b=2d6; z+0*(a+b)", "2"},
        {"p=1; d{1:p>0.5,0:1}", "1/2"},
        {"p=1; d{1:if(p/2,1,2),0:[1,2][p/1],2:3/2//1}", "3/4"},
        {"d{1,10^9-1}", "500000000"},
        {"d2*(d2*10^9)", "2250000000"},
        {"d30000+d30000>30001", "29999/60000"},
        {"d{10^17..10^17+2}", "100000000000000001"},
    };
    expect_means(means, COUNT_OF(means));
}

static void counters_need_no_bound(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"while d2==1 {n+=3; m-=1}; 2*n-m+n*1+5", "15"},
        {"while d2==1 {unread+=1/3}; 4", "4"},
        {"loop {n+=1; if d3==1 {return n} if d2==1 {return 3+n}}", "3"},
        {"for i in 1..2 {n+=1; if d2==1 {return n}} 2*n", "2"},
        {"for i in 1..2 {n+=1; if d2==1 {return 0}} n", "1/2"},
        {"for i in 1..4 {n+=1/2}; n", "2"},
        {"x=2; while d2==1 {n+=x/1}; n", "2"},
        {"while d2==1 {n+=1/2}; 2*n", "1"},
        {"while d2==1 {n-=1/3; m+=5/6}; 6*m-3*n+1", "7"},
        {"while d2==1 {n+=3/2; m-=1/2}; n+m", "1"},
        {"for i in 1..4 {n+=p; p=q; q=1/2}; n", "1"},
        {"for i in 1..4 {n+=1}; n*(1/2)", "2"},
        {"for i in 1..3 {n+=2; n*=2}; n", "28"},
        {"for i in 1..3 {n+=n+1}; n", "7"},
        {"for n in 1..3 {x=0}; n+=1; n", "4"},
        {"while d2==1 {n+=1}; n+0d6!", "1"},
        {"while d2==1 {n+=1}; k=0; 2*(n+(k)d6!+abs(d3-2))", "10/3"},
        {"while d2==1 {n+=1/2}; 2*n+0d6!", "1"},
    };
    expect_means(rows, COUNT_OF(rows));
    expect_reply(ask("EXACT DIST game{while d2==1 {n+=2/3}; 3*n} upto=6"),
                 "BEGIN face probability\n0 1/2\n2 1/4\n4 1/8\n6 1/16\nEND\n");
    expect_reply(ask("EXACT PROB game{while d2==1 {n-=2/3}; -3*n}<=2"), "OK 3/4\n");
    expect_error(ask("MEAN game{while d2==1 {n+=3/2}; n}"), "range",
                 "in place of a whole number\n");
}

static void comparisons_follow_the_game(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"<=-1", "1/5"}, {"<-1", "1/10"}, {">-1", "4/5"}, {" >= -1", "9/10"},
        {"==0", "1/10"}, {"!=0", "9/10"}, {"<1e3", "1"},
    };
    for (const struct example *row = rows; row < rows + COUNT_OF(rows); row++) {
        char reply[20];
        snprintf(reply, sizeof reply, "OK %s\n", row->expected);
        expect_reply(ask("EXACT PROB game{d10-3}%s", row->game), reply);
    }
    expect_reply(ask("EXACT PROB game{d3==1}"), "OK 1/3\n");
    expect_error(ask("PROB game{d3}"), "range", "0 and 1");
    expect_error(ask("PROB game{d3}<=2.5"), "syntax", "not a whole number");
    expect_error(ask("PROB game{d3} <=2"), "syntax", "at character 8, the game ends");
    expect_error(ask("PROOF MEDIAN game{d3}"), "range", "PROOF covers");
    expect_error(ask("POLICY game{d3}"), "range", "no choice");
    expect_error(ask("MEAN game{d3} of=draws"), "syntax", "written game takes no");
    expect_error(ask("MEAN game{d3} floor=0"), "syntax", "written game takes no");
}

static void syntax_errors_give_their_place(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"r=d6; if r=6 {return 1} 0", "at character 16, expected {, but found \"=6"},
        {"r=d6; if r=6 {return 1} 0", "== compares"},
        {"x=1 y=2; x", "at character 10, expected an operator, ; or }"},
        {"x=(1; x", "at character 10, expected an operator or )"},
        {"x=1); x", "at character 9, expected an operator, ; or }"},
        {"x=1}; x", "at character 9, the game ends"},
        {"x=; x", "at character 8, expected a number, a name or a die"},
        {"loop {x=1", "at character 16, expected a statement or }, but found the end"},
        {"x=1 # one", "at character 10,"},
        {"x=1; x\xc3\x97"
         "2",
         "at character 12,"},
        {"while total<10 {totl+=d6}; totl", "at character 12, \"total\" is read, but set nowhere"},
        {"c[0]=1; c[0]", "nothing like c=[0,0,0] makes it"},
        {"c=[1]; c", "at character 13, \"c\" is used as a number here"},
        {"c=[1]; c=[1,2]; 0", "fixed length, which is 1"},
        {"d6/2", "at character 8, / has a die beside it: write //"},
        {"1/(1+d6)", "write //"},
        {"for i in 1..2 {i+=1}; 0", "at character 21, \"i\" cannot be set"},
        {"for i in 3 {x=1}; 0", "expected an operator or .."},
        {"break", "no loop"},
        {"if 1 {2} 3", "at character 12, only the game's last statement"},
        {"1; 2", "at character 6, only the game's last statement"},
        {"x=1; 0<x<2", "join them with and"},
        {"x=1; x&&x", "write and"},
        {"x=1; x^2", "write x*x"},
        {"x=1; if x<1 {x=2} elif x<2 {x=3} x",
         "at character 24, \"elif\" is no word of the language: write else if"},
        {"x=1; if x<1 {x=2} elif (x<2) {x=3} x", "write else if"},
        {"x=False; while true {break} x", "at character 8, \"False\" is no word"},
        {"for i in 1..2 {continue} 1", "\"continue\" is no word"},
        {"repeat 3 {x+=d6} x", "write for"},
        {"repeat=3; repeat y", "expected an operator"},
        {"a,b=1,2,3; a", "as many values as names"},
        {"a,b=2d6+1; a", "one pool"},
        {"a,b=2d6cs>3; a", "no cs or x"},
        {"a,b+=1,2; a", "a comma or ="},
        {"d6=1; 0", "expected a name"},
        {"sum=1; 0", "expected a name"},
        {"x=d; x", "d is no name"},
        {"n=2; d(n)", "d{1..n}"},
        {"2d(d6; 1", "expected an operator or )"},
        {"1 in {..2}", "expected a number"},
        {"d{1..d6}", "cannot be thrown"},
        {"d{1:d6}", "cannot be thrown"},
        {"d{1:rest,2:rest}", "only one rest"},
        {"x=4d6r1; x", "at character 8, the die \"4d6r1\" has a bare r"},
        {"x=1; game{y=1; game{y}}",
         "at character 26, \"y\" is read, but set nowhere in this inner game"},
        {"game{1}/2", "write //"},
        {"game", "expected a number"},
        {"c=[1]; 1+draw(c)", "stands alone"},
        {"floor(1)", "no function"},
        {"mod(1)", "mod(a,b)"},
        {"007", "leading zero"},
    };
    expect_errors("syntax", rows, COUNT_OF(rows));
}

static void errors_in_play_say_where_and_when(void **state)
{
    (void)state;
    static const struct example rows[] = {
        {"x=d3-1; 6//x", "at character 14, \"6//x\" divides by 0, when x=0\n"},
        {"x=0; mod(1,x)", "divides by 0"},
        {"x=0; y=1/x; 1", "divides by 0"},
        {"if d2==1 {y=5} else {x=0; return 1//x} y", "divides by 0, when x=0\n"},
        {"x=d6; x/2", "at character 12, \"x/2\" has the fraction 1/2 in place of a whole number"},
        {"y=4; chance(y/3)", "has the chance 4/3, which is outside 0 to 1, when y=4\n"},
        {"chance(-1/3)", "the chance -1/3"},
        {"c=[1,1]; for i in 1..3 {x=draw(c)}; x", "empty deck, when c=[0,0], i=3\n"},
        {"c=[2,-1]; x=draw(c); x", "negative weight -1"},
        {"c=[1/2,1/2]; x=draw(c); x", "fraction 1/2"},
        {"c=[10^18,1]; x=draw(c); x", "past 10^18"},
        {"c=[1,2]; c[2]", "the index 2"},
        {"c=[1,2]; c[1/2]", "the index 1/2"},
        {"c=[1,2]; i=-1; c[i]=1; 0", "the index -1"},
        {"[1,2][d3]", "the index"},
        {"x=0; [7][not x]", "at character 15, \"not x\" has the index 1"},
        {"x=10^18; x+1", "past 10^18"},
        {"x=10^18; y=-x-1; 0", "past 10^18"},
        {"x=2^32; y=x*x; 0", "past 10^18"},
        {"n+=10^18; n+=1; n", "past 10^18"},
        {"n-=10^18; n-=1; n", "past 10^18"},
        {"c=[10^18,1]; sum(c)", "past 10^18"},
        {"x=1/10^18; y=x/3; 0", "a fraction with a numerator or a denominator past 10^18"},
        {"10^19", "too large"},
        {"0.0000000000000000001", "past 10^18"},
        {"if d2==1 {return 1}", "at character 25, play comes to the end of the game"},
        {"x=d{1:60%,0:50%}; x", "add up to 11/10, not to 1"},
        {"p=1/2; d{1:p,0:1}", "add up to 3/2"},
        {"p=1/2; d{1..2:p,0:1}", "add up to 2"},
        {"a=2; d{1:a/2,0:1}", "add up to 2"},
        {"d{1:[100%,1][0],0:1}", "add up to 2"},
        {"p=2; d{1:p,0:rest}", "add up to 2"},
        {"p=-1; d{1:p,0:2}", "negative weight -1"},
        {"d{10^9:0}", "no face with a weight"},
        {"p=0; d{1:p}", "no face with a weight"},
        {"p=10^18; d{1:p,0:1}", "past 10^18"},
        {"n=0; d{1..n}", "runs backward, when n=0"},
        {"n=0; 2d{1..n}", "runs backward, when n=0"},
        {"n=1/2; d{0..n}", "fraction 1/2"},
        {"n=1/2; d{0,n}", "fraction 1/2"},
        {"n=1/2; (n)d6", "fraction 1/2"},
        {"n=1/2; 1 in {0..n}", "fraction 1/2"},
        {"n=1/2; for i in 0..n {x=0}; 0", "fraction 1/2"},
        {"n=-1; (n)d6", "negative"},
        {"n=2; (n)d6kh3", "keeps or drops more dice than it throws, when n=2"},
        {"a,b=101d6; a", "0 to 100"},
        {"a,b=(-1)d6; a", "0 to 100"},
        {"min(d6!*d4!,9)", "the die \"d6!*d4!\" has an exploding die on both sides"},
        {"d6//(d2-1)", "divide by 0"},
        {"x=d6!; x", "at character 8, \"d6!\" explodes without a bound"},
        {"for i in 1..3 {n+=d6}; n+d6!", "explodes without a bound"},
        {"d0", "no faces"},
        {"y=5; x=d2; 2d([1,2,3][d2+x-1])",
         "has the index 3, but its list is counted from 0 and has no such item, when x=2\n"},
        {"2d(if(d2==1,1/2,1))", "the fraction 1/2"},
        {"2d(abs(d2*10^15))", "past 10^15"},
        {"min(2d(abs(d6!)),9)", "explodes without a bound"},
    };
    expect_errors("range", rows, COUNT_OF(rows));
}

/* Asks for the mean of a game that has `count` copies of `open` and of `close` around `middle`. The
 * @ in `open` stands for the number of the copy. */
static const char *ask_repeated(const char *before, const char *open, int count, const char *middle,
                                const char *close)
{
    struct text line = {0};
    text_printf(&line, "EXACT MEAN game{%s", before);
    for (int i = 0; i < count; i++)
        for (const char *c = open; *c; c++)
            *c == '@' ? text_printf(&line, "%d", i) : text_append(&line, c, 1);
    text_puts(&line, middle);
    for (int i = 0; i < count; i++)
        text_puts(&line, close);
    const char *reply = ask("%.*s}", (int)line.length, line.bytes);
    text_clear(&line);
    return reply;
}

static void limits_are_as_stated(void **state)
{
    (void)state;
    expect_reply(ask_repeated("", "x@=1;", 100, "x99", ""), "OK 1\n");
    expect_error(ask_repeated("", "x@=1;", 101, "1", ""), "range", "100 names");
    expect_reply(ask_repeated("c=[", "1,", 999, "1]; sum(c)", ""), "OK 1000\n");
    expect_error(ask_repeated("c=[", "1,", 1000, "1]; 1", ""), "range", "1000 items");
    expect_error(ask_repeated("x=1; c=[", "1,", 999, "1]; 1", ""), "range", "1000 values");
    expect_error(ask_repeated("d{", "1,", 1000, "1}", ""), "range", "1000 items");
    expect_reply(ask_repeated("", "(", 99, "1", ")"), "OK 1\n");
    expect_error(ask_repeated("", "(", 100, "1", ")"), "range", "100 deep");
    expect_error(ask_repeated("", "-", 5000, "1", ""), "range", "100 deep");
    expect_error(ask_repeated("", "not ", 2000, "1", ""), "range", "100 deep");
    expect_reply(ask_repeated("", "game{", 99, "d3", "}"), "OK 2\n");
    expect_error(ask_repeated("", "game{", 2000, "d3", "}"), "range", "100 deep");
    expect_error(ask_repeated("", "loop{", 2000, "", "}"), "range", "100 deep");
    expect_reply(ask_repeated("x=1;", "x*", 100, "1", ""), "OK 1\n");
    expect_error(ask_repeated("x=1;", "x*", 101, "1", ""), "range", "100 deep");
    expect_reply(ask_repeated("x=1;", "x+", 8000, "0", ""), "OK 8000\n");
    expect_reply(ask_repeated("x=1;", "x and ", 2000, "1", ""), "OK 1\n");
    expect_reply(ask_repeated("x=500;", "if x==@ {x=-x} else ", 600, "{x=0} x", ""), "OK -500\n");
    expect_error(ask("MEAN game{x=d1000000000; x*x} timeout=1"), "limit", "");
    expect_error(ask("MEAN game{a,b,c,e=100d1000; a} timeout=0.05"), "limit", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact),
        cmocka_unit_test(logic_stops_early),
        cmocka_unit_test(statements_run_in_order),
        cmocka_unit_test(spellings_mean_the_same),
        cmocka_unit_test(the_dice_notation_works_inside),
        cmocka_unit_test(dice_take_names),
        cmocka_unit_test(counters_need_no_bound),
        cmocka_unit_test(comparisons_follow_the_game),
        cmocka_unit_test(syntax_errors_give_their_place),
        cmocka_unit_test(errors_in_play_say_where_and_when),
        cmocka_unit_test(limits_are_as_stated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
