"""Two invented judgments that are full of invented people."""

JUDGMENT = """云溪县人民法院
刑事判决书
（2024）云0101刑初12号
公诉机关云溪县人民检察院。
被告人张伟强（绰号“黑皮”），男，1985年1月2日出生，公民身份号码11010119850102003X，住云溪县青山镇梧桐路18号。
辩护人孙晓峰，云溪正理律师事务所律师。
云溪县人民检察院指控被告人张伟强犯盗窃罪，向本院提起公诉，并指派检察员赵文博出庭支持公诉。
经审理查明，2024年3月5日，张伟强驾驶苏A12345号轿车到云溪宏达商贸有限公司，窃取被害人张丽娟的现金3000元。\
张丽娟拨打13800000000，对方说是“黑皮”干的，伟强随后逃走。
上述事实，有证人欧阳明远、李某的证言证实。
本院认为，被告人张伟强的行为已构成盗窃罪。依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：
被告人张伟强犯盗窃罪，判处拘役三个月。
审　判　长　　周正平
二〇二四年六月一日
书　记　员　　陈　静
"""

STRASBOURG = """CASE OF VANTORRE v. POLAND
(Application no. 12345/20)
The European Court of Human Rights, sitting as a Committee composed of:
Orsolya Kemenes, President,
and Mr T. Brennholt, Deputy Section Registrar,
Having deliberated in private, delivers the following judgment:
PROCEDURE
1. The case originated in an application against the Republic of Poland lodged with the Court by a Polish national, \
Ms Ilvana Vantorre (“the applicant”), on 2 March 2020.
2. The applicant was represented by Mr P. Okaford, a lawyer.
THE FACTS
3. The applicant was born on 4 May 1971 and worked as a nurse in Zielnowo. Her brother, Radomil Vantorre, was beaten \
by the police.
THE LAW
4. Ms Vantorre complained under Article 3 (see Dorvath v. Hungary, no. 999/11).
FOR THESE REASONS, THE COURT
Holds that there has been a violation of Article 3 of the Convention.
"""
