"""Invented judgments and the files that hold them. No court, person or event in them is real."""

from support.word_files import run, zipped

STORY = "2020年3月5日晚，被告人甲某在某县某镇撬开门锁，窃取现金人民币3000元。"
BASIS = "《中华人民共和国刑法》第二百六十四条、第六十七条第三款"


def criminal(story=STORY, basis=BASIS):
    return f"""\
某某省某某县人民法院
刑 事 判 决 书
（2020）某0101刑初12号
公诉机关某某县人民检察院。
被告人甲某，男。因涉嫌犯盗窃罪被刑事拘留。
某某县人民检察院指控被告人甲某犯盗窃罪，向本院提起公诉。本院公开开庭审理了本案。现已审理终结。
公诉机关指控：{story}
公诉机关认为，被告人甲某的行为已触犯《中华人民共和国刑法》第二百六十三条，应以抢劫罪追究其刑事责任。
上述事实，有被害人陈述等证据证实。
本院认为，被告人甲某秘密窃取他人财物，其行为已构成盗窃罪。依照{basis}之规定，判决如下：
被告人甲某犯盗窃罪，判处有期徒刑六个月。
审判员　乙某
二〇二〇年六月十日
书记员　丙某
附：《中华人民共和国刑法》第五十二条　判处罚金，应当根据犯罪情节决定罚金数额。
"""


def appeal(
    reasoning="原判正确。", law="《中华人民共和国民事诉讼法》第一百七十条", ruling="判决如下：\n驳回上诉，维持原判。"
):
    return f"""\
某某市中级人民法院
民事{ruling[:2]}书
（2021）某01民终34号
上诉人甲公司因买卖合同纠纷一案，向本院提起上诉。本案现已审理终结。
一审法院认定事实：2019年5月，甲公司向乙公司购买钢材十吨，至今未付货款。
一审法院认为，甲公司构成违约。依照《中华人民共和国合同法》第一百零七条之规定，判决如下：甲公司支付货款五万元。
甲公司不服，上诉称：钢材质量不合格。
本院认为，{reasoning}依照{law}的规定，{ruling}
审判长　丁某
二〇二一年元月二十日
"""


EVENTS = "5. The applicant, Mr A, was held in Northtown for two years. The guards beat him in the cell."
HOLDINGS = (
    "1. Declares the complaint concerning a violation of Article 8 inadmissible;\n"
    "2. Holds that there has been a violation of Article 3 of the Convention;\n"
    "3. Holds that there has been no violation of Article 1 of Protocol No. 1;\n"
    "4. Holds that there is no need to examine the complaint under Article 13 of the Convention;\n"
    "5. Holds that the respondent State is to pay, under Article 41, EUR 5,000 for the violation of Article 9."
)


def strasbourg(events=EVENTS, holdings=HOLDINGS):
    return f"""\
FIRST SECTION
CASE OF A v. NORTHLAND
(Application no. 12345/99)
JUDGMENT
STRASBOURG
3 May 2005
The European Court of Human Rights delivers the following judgment, which was adopted on that date:
PROCEDURE
1. The case originated in an application that was lodged under Article 34 of the Convention.
THE FACTS
I. THE CIRCUMSTANCES OF THE CASE
{events}
6. He was charged under Article 5 of the Criminal Code. He complained under Article 3 of the Convention.
II. RELEVANT DOMESTIC LAW
7. The Prisons Act forbids the use of force.
THE LAW
8. The Court finds that the treatment was inhuman.
FOR THESE REASONS, THE COURT
{holdings}
Done in English, and notified in writing on 3 May 2005.
DISSENTING OPINION OF JUDGE B
For these reasons, the Court should have held that there has been a violation of Article 14 of the Convention.
"""


def docx(body, **other_parts):
    """`body` is WordprocessingML, without the element around it."""
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts = {"document": body, **other_parts}
    return zipped({f"word/{name}.xml": f"<w:document {namespace}>{part}</w:document>" for name, part in parts.items()})


def docx_of(text):
    return docx("".join(f"<w:p>{run(line)}</w:p>" for line in text.splitlines()))


def pdf(*pages, drawing=""):
    """Each page is a list of lines, set in Courier. `drawing` is more of each page's content stream."""
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for lines in pages:
        shown = " ".join("(" + line.replace("(", r"\(").replace(")", r"\)") + ") '" for line in lines)
        content = f"BT /F 10 Tf 14 TL 50 800 Td {shown} ET {drawing}"
        page = f"/Parent 2 0 R /MediaBox [0 0 595 842] /Resources {font} /Contents {len(objects) + 2} 0 R"
        objects += [f"<< /Type /Page {page} >>", f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"]
    numbered = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{numbered}trailer\n<< /Root 1 0 R >>\n%%EOF".encode()
